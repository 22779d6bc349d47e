import type { OutputListener } from "./spool";

/** Far more than any event that OrchPlan needs, since a model cannot say so much at once. */
const LONGEST_LINE_BYTES = 8 * 1024 * 1024;
const LINE_FEED = 10;

export interface LineReader {
  readonly push: OutputListener;
  /** Gives the last line, if it had no line end. */
  readonly end: () => void;
}

/** Node's `readline` would hold a line of any length. This passes over one that is too long, so memory stays flat. */
export function lineReader(onLine: (line: string) => void): LineReader {
  let parts: Buffer[] = [];
  let length = 0;
  const add = (bytes: Buffer): void => {
    length += bytes.length;
    if (length > LONGEST_LINE_BYTES) parts = [];
    else parts.push(Buffer.from(bytes));
  };
  const end = (): void => {
    const line = Buffer.concat(parts).toString().trimEnd();
    [parts, length] = [[], 0];
    if (line !== "") onLine(line);
  };
  const push = (bytes: Buffer): void => {
    let start = 0;
    for (let stop; (stop = bytes.indexOf(LINE_FEED, start)) !== -1; start = stop + 1) {
      add(bytes.subarray(start, stop));
      end();
    }
    add(bytes.subarray(start));
  };
  return { push, end };
}

/** Keeps the last bytes of an output of any size. */
export function lastBytes(count: number): { readonly push: OutputListener; readonly bytes: () => Buffer } {
  const kept = Buffer.alloc(count);
  let length = 0;
  const push = (bytes: Buffer): void => {
    const added = bytes.subarray(-count);
    const staying = Math.min(length, count - added.length);
    kept.copyWithin(0, length - staying, length);
    length = staying + added.copy(kept, staying);
  };
  return { push, bytes: () => kept.subarray(0, length) };
}
