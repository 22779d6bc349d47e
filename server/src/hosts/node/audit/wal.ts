// SQLite's write-ahead log, as https://www.sqlite.org/fileformat.html#the_write_ahead_log lays it out. Opening
// the database in place would create or change its -shm file, so the log is applied to a copy in memory.

export const WAL_HEADER = 32;
const FRAME_HEADER = 24;
const MAGIC = 0x377f0682;

type Checksum = readonly [number, number];

function checksum(bytes: Buffer, bigEndian: boolean, [a, b]: Checksum): Checksum {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  for (let at = 0; at < bytes.length; at += 8) {
    a = (a + view.getUint32(at, !bigEndian) + b) >>> 0;
    b = (b + view.getUint32(at + 4, !bigEndian) + a) >>> 0;
  }
  return [a, b];
}

/** The frames up to the last commit whose checksums hold. What follows is unfinished, or left from an older log. */
function committedFrames(log: Buffer): Buffer[] {
  if (log.length < WAL_HEADER || (log.readUInt32BE(0) & ~1) !== MAGIC) return [];
  const bigEndian = (log.readUInt32BE(0) & 1) === 1;
  const matches = (sum: Checksum, at: number) => sum[0] === log.readUInt32BE(at) && sum[1] === log.readUInt32BE(at + 4);
  let sum = checksum(log.subarray(0, 24), bigEndian, [0, 0]);
  if (!matches(sum, 24)) return [];
  const size = FRAME_HEADER + log.readUInt32BE(8);
  const frames: Buffer[] = [];
  for (let at = WAL_HEADER; at + size <= log.length; at += size) {
    const frame = log.subarray(at, at + size);
    sum = checksum(frame.subarray(FRAME_HEADER), bigEndian, checksum(frame.subarray(0, 8), bigEndian, sum));
    if (!frame.subarray(8, 16).equals(log.subarray(16, 24)) || !matches(sum, at + 16)) break;
    frames.push(frame);
  }
  return frames.slice(0, frames.findLastIndex((frame) => frame.readUInt32BE(4) > 0) + 1);
}

/** The database as its last commit left it, marked as needing no log. */
export function withLogApplied(database: Buffer, log: Buffer): Buffer {
  const frames = committedFrames(log);
  const commit = frames.at(-1);
  const pageSize = (commit?.length ?? FRAME_HEADER) - FRAME_HEADER;
  const image = Buffer.alloc(commit ? commit.readUInt32BE(4) * pageSize : database.length);
  database.copy(image);
  for (const frame of frames) frame.copy(image, (frame.readUInt32BE(0) - 1) * pageSize, FRAME_HEADER);
  return image.length >= 20 ? image.fill(1, 18, 20) : image;
}
