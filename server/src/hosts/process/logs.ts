import { appendFileSync, closeSync, mkdirSync, openSync, readSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { decode } from "../node/textFile";

const TAIL_BYTES = 8_000;
const TAIL_LINES = 40;

/** Adds a line of OrchPlan's own, with the time. The log and its folder are made if need be. */
export function noteInLog(log: string, text: string): void {
  mkdirSync(dirname(log), { recursive: true });
  appendFileSync(log, `[${new Date().toISOString()}] ${text}\n`);
}

/** The last lines of a log, from the byte `start` on. */
export function tailOf(log: string, start = 0): string {
  const size = statSync(log, { throwIfNoEntry: false })?.size ?? 0;
  const bytes = Buffer.alloc(Math.max(Math.min(size - start, TAIL_BYTES), 0));
  if (bytes.length === 0) return "";
  const descriptor = openSync(log, "r");
  readSync(descriptor, bytes, { position: size - bytes.length });
  closeSync(descriptor);
  return lastLines(decode(bytes).text);
}

export const lastLines = (text: string): string =>
  stripVTControlCharacters(text.slice(-TAIL_BYTES))
    .trimEnd()
    .split(/\r\n?|\n/)
    .slice(-TAIL_LINES)
    .join("\n");
