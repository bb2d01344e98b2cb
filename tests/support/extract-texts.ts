import { gunzipSync, inflateRawSync } from 'node:zlib';

const CENTRAL_DIRECTORY_SIGNATURE = 0x02014b50;
const END_OF_CENTRAL_DIRECTORY_SIGNATURE = Buffer.from([0x50, 0x4b, 0x05, 0x06]);

function readZipEntries(zip: Buffer): [string, Buffer][] {
  const entries: [string, Buffer][] = [];
  let entryOffset = zip.readUInt32LE(zip.lastIndexOf(END_OF_CENTRAL_DIRECTORY_SIGNATURE) + 16);
  while (zip.readUInt32LE(entryOffset) === CENTRAL_DIRECTORY_SIGNATURE) {
    const [compressedSize, nameLength, headerOffset] = [
      zip.readUInt32LE(entryOffset + 20),
      zip.readUInt16LE(entryOffset + 28),
      zip.readUInt32LE(entryOffset + 42),
    ];
    const dataOffset = headerOffset + 30 + zip.readUInt16LE(headerOffset + 26) + zip.readUInt16LE(headerOffset + 28);
    const data = zip.subarray(dataOffset, dataOffset + compressedSize);
    entries.push([
      zip.toString('utf8', entryOffset + 46, entryOffset + 46 + nameLength),
      zip.readUInt16LE(entryOffset + 10) ? inflateRawSync(data) : data,
    ]);
    entryOffset += 46 + nameLength + zip.readUInt16LE(entryOffset + 30) + zip.readUInt16LE(entryOffset + 32);
  }
  return entries;
}

/**
 * Returns `[name, text]` pairs for `content` and for the zip, gzip and base64 data nested in it. Skips .zip entries of
 * an archive, which are traces.
 */
export function extractTexts(name: string, content: Buffer): [string, string][] {
  if (content.subarray(0, 4).toString('latin1') === 'PK\x03\x04') {
    return readZipEntries(content).flatMap(([entryName, data]) =>
      entryName.endsWith('.zip') ? [] : extractTexts(`${name}/${entryName}`, data),
    );
  }
  if (content[0] === 0x1f && content[1] === 0x8b) return extractTexts(name, gunzipSync(content));
  const text = content.toString();
  const base64Blocks = text.match(/(?<=base64,|": ?"|">)[A-Za-z0-9+/]{100,}/g) ?? [];
  return [
    [name, text],
    ...base64Blocks.flatMap((base64Block) => extractTexts(`${name}/base64`, Buffer.from(base64Block, 'base64'))),
  ];
}
