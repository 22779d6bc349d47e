// What all drivers do alike.
import { writeFileSync } from "node:fs";
import { isAbsolute, join, relative, resolve, sep } from "node:path";
import type { CommandOptions, CommandResult } from "../process/runCommand";
import type { Turn } from "./driver";
import type { TurnEnding } from "../../protocol/agents";

/** A drafted plan is one message, so this is generous. Of a longer message, the end is kept. */
export const LONGEST_MESSAGE = 1_000_000;

export function writeScratchFile({ scratch }: Turn, name: string, text: string): string {
  const file = join(scratch, name);
  writeFileSync(file, text);
  return file;
}

export function commandOptionsOf({ folder, env, log, timeoutMs, signal, onProcess }: Turn): CommandOptions {
  return { folder, env, log, timeoutMs, signal, onProcess };
}

/** How a turn ended, if the program's exit is all that is known. */
export function endingOf({ kind, ending }: CommandResult): TurnEnding {
  if (kind === "failed") return { kind, text: ending };
  return { kind: kind === "passed" ? "answered" : kind };
}

export function isInFolder(folder: string, path: string): boolean {
  const way = relative(folder, resolve(folder, path));
  return !isAbsolute(way) && way.split(sep)[0] !== "..";
}

/** `said` is the agent's own account, which may run over many lines. */
export function withoutLogin(name: string, said: string, wayOut: string): TurnEnding {
  const cause = firstLineOf(said);
  return { kind: "unusable", text: `${name} has no login that works${cause && ` ("${cause}")`}. ${wayOut}` };
}

export const firstLineOf = (text: string): string => text.trim().split("\n", 1).join("").slice(0, 300);
