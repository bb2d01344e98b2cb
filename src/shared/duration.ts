const MS_PER_UNIT: Record<string, number> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 };

const DURATION_PATTERN = /^(\d+(?:\.\d+)?) ?(ms|s|m|h|d)$/i;

/** Converts `text` such as `500ms`, `5s`, `2m`, `1h` or `14d` to milliseconds. Returns undefined for any other format. */
export function parseDuration(text: string): number | undefined {
  const [, amount, unit = ''] = DURATION_PATTERN.exec(text.trim()) ?? [];
  const msPerUnit = MS_PER_UNIT[unit.toLowerCase()];
  return msPerUnit && Math.round(Number(amount) * msPerUnit);
}

export function formatDuration(durationMs: number): string {
  return durationMs < 1000 ? `${Math.round(durationMs)}ms` : `${Number((durationMs / 1000).toFixed(1))}s`;
}
