// What an agent does, line by line, beside its task's log. It comes too often for the journal.
import { appendFileSync, closeSync, mkdirSync, openSync, readSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { shorten } from "../../base/text/words";
import type { Activity, Usage } from "../../protocol/agents";

const LONGEST_TEXT = 8_000;
const TAIL_BYTES = 64_000;
const MOST_BYTES_AT_ONCE = 1_000_000;
/** A plain command can print without end, and only its latest line is worth showing. */
const PLAIN_OUTPUT_EVERY_MS = 200;

export type ActivityLine = Activity & { readonly at: string };

/** Each line also has what the turn has used so far, so that the last one tells all that is going on. */
type StoredLine = Partial<Activity> & { readonly at: string; readonly usage?: Usage };

export const activityFileOf = (runFolder: string, key: string): string => join(runFolder, "logs", `${key}.activity`);

/** Writes down one turn. */
export class ActivityWriter {
  private readonly file: string;
  private usage: Usage | undefined;
  private last: Activity | undefined;
  private lastAt = 0;

  constructor(runFolder: string, key: string, opening: string) {
    this.file = activityFileOf(runFolder, key);
    mkdirSync(dirname(this.file), { recursive: true });
    this.write({ kind: "other", text: opening });
  }

  readonly onActivity = (activity: Activity): void => {
    if (activity.kind === "other" && Date.now() - this.lastAt < PLAIN_OUTPUT_EVERY_MS) return;
    [this.last, this.lastAt] = [activity, Date.now()];
    this.write(activity);
  };

  readonly onUsage = (usage: Usage): void => {
    this.usage = usage;
    this.write();
  };

  /** The journal takes over the turn's usage. */
  end(message: string): void {
    this.usage = undefined;
    this.write(
      message === "" || this.last?.text.trim() === message.trim() ? undefined : { kind: "says", text: message },
    );
  }

  private write(activity?: Activity): void {
    const text = activity && shorten(activity.text, LONGEST_TEXT);
    const line: StoredLine = { at: new Date().toISOString(), kind: activity?.kind, text, usage: this.usage };
    try {
      appendFileSync(this.file, `${JSON.stringify(line)}\n`);
    } catch {
      // A full disk must not end an agent's turn for the sake of a display.
    }
  }
}

function readLines(file: string, from: number, most: number): { lines: StoredLine[]; nextByte: number } {
  const size = statSync(file, { throwIfNoEntry: false })?.size ?? 0;
  const start = from < 0 ? Math.max(size + from, 0) : from;
  const bytes = Buffer.alloc(Math.max(Math.min(size - start, most), 0));
  if (bytes.length > 0) {
    const descriptor = openSync(file, "r");
    readSync(descriptor, bytes, { position: start });
    closeSync(descriptor);
  }
  const whole = bytes.subarray(0, bytes.lastIndexOf("\n") + 1);
  const lines = whole
    .toString()
    .split("\n")
    .flatMap((line) => {
      try {
        return JSON.parse(line) as StoredLine;
      } catch {
        // The reading began in the middle of this line, or a kill tore it.
        return [];
      }
    });
  return { lines, nextByte: start + whole.length };
}

const activitiesIn = (lines: readonly StoredLine[]): ActivityLine[] =>
  lines.flatMap(({ at, kind, text }) => (kind && text !== undefined ? { at, kind, text } : []));

/** A negative `fromByte` counts from the end. Ask again from `nextByte` for more. */
export function readActivity(
  runFolder: string,
  key: string,
  fromByte = 0,
): { lines: ActivityLine[]; nextByte: number } {
  const { lines, nextByte } = readLines(activityFileOf(runFolder, key), fromByte, MOST_BYTES_AT_ONCE);
  return { lines: activitiesIn(lines), nextByte };
}

export function presentActivityOf(runFolder: string, key: string): { activity?: Activity; usage?: Usage } {
  const { lines } = readLines(activityFileOf(runFolder, key), -TAIL_BYTES, TAIL_BYTES);
  const last = activitiesIn(lines).at(-1);
  return { activity: last && { kind: last.kind, text: shorten(last.text, 300) }, usage: lines.at(-1)?.usage };
}
