/**
 * Discards the output after its reader, such as `head`, has exited (EPIPE) or its terminal has closed (EIO). The command
 * still tears down and ends with its own exit code.
 */
export function ignoreClosedOutput(): void {
  for (const stream of [process.stdout, process.stderr]) {
    stream.on('error', (error: NodeJS.ErrnoException) => {
      if (error.code !== 'EPIPE' && error.code !== 'EIO') throw error;
    });
  }
}
