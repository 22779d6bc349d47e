import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { closeSync, type Dirent, openSync, readdirSync, readSync, realpathSync, type Stats, statSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import { type FileFacts, findProgram, isTimeZone, type Machine } from "../../../audit";
import { remember } from "../../../base/memo";
import { Refusal } from "../../../base/refusal";
import { readTextFile, reasonOf } from "../textFile";
import { OUTPUT_LIMIT, runProgram } from "./programs";

const PEEK_BYTES = 4096;

const digest = (text: string): string => createHash("sha256").update(text).digest("hex").slice(0, 12);

const kindOf = (entry: Dirent | Stats) => (entry.isFile() ? "file" : entry.isDirectory() ? "folder" : "other");

function orElse<T>(fallback: T, work: () => T): T {
  try {
    return work();
  } catch {
    return fallback;
  }
}

function factsOf(file: string): FileFacts | undefined {
  const stats = orElse(undefined, () => statSync(file, { throwIfNoEntry: false }));
  const executable = !!stats?.isFile() && (process.platform === "win32" || (stats.mode & 0o111) !== 0);
  return stats && { kind: kindOf(stats), size: stats.size, modifiedAt: stats.mtimeMs, executable };
}

/** A TZ variable that names no zone leaves the clock on UTC. */
function localZone(): string {
  const timeZone = Intl.DateTimeFormat().resolvedOptions().timeZone as string | undefined;
  return timeZone && isTimeZone(timeZone) ? timeZone : "UTC";
}

function peek(file: string, start: number): string {
  const descriptor = openSync(file, "r");
  try {
    const bytes = Buffer.alloc(PEEK_BYTES);
    return bytes.toString("utf8", 0, readSync(descriptor, bytes, 0, PEEK_BYTES, start));
  } finally {
    closeSync(descriptor);
  }
}

/**
 * This machine, for one audit: it remembers what it has seen of the disk. With `home`, it is that folder alone,
 * without the variables and the scheduler commands that speak for the real user.
 */
export function nodeMachine(home?: string): Machine {
  const facts = new Map<string, FileFacts | undefined>();
  const realPaths = new Map<string, string>();
  // Windows spells it `Path`, and only `process.env` itself ignores the case.
  const env = { ...process.env, PATH: process.env.PATH };
  const machine: Machine = {
    platform: process.platform,
    home: home ?? homedir(),
    env: home === undefined ? env : {},
    timeZone: localZone(),
    path,
    now: Date.now,
    digest,
    stat: (file) => remember(facts, file, () => factsOf(file)),
    realPath: (file) => remember(realPaths, file, () => orElse(file, () => realpathSync.native(file))),
    list(folder) {
      try {
        return readdirSync(folder, { withFileTypes: true })
          .map((entry) => ({ name: entry.name, kind: entry.isSymbolicLink() ? "link" : kindOf(entry) }) as const)
          .sort((a, b) => (a.name < b.name ? -1 : 1));
      } catch (error) {
        if (machine.stat(folder)?.kind !== "folder") return [];
        throw new Refusal(`cannot list ${folder}: ${reasonOf(error)}`, { cause: error });
      }
    },
    read(file, maxBytes) {
      const { bytes, text } = readTextFile(file, maxBytes);
      return { file, text, hasByteOrderMark: getBOMEncoding(bytes) !== null };
    },
    peek(file, end) {
      const { kind, size = 0 } = machine.stat(file) ?? {};
      return kind === "file" ? orElse("", () => peek(file, end === "start" ? 0 : Math.max(0, size - PEEK_BYTES))) : "";
    },
    tracked(repository) {
      const git = findProgram(machine, "git", env.PATH);
      // A repository's own configuration could name a file monitor for git to run.
      const args = ["-c", "core.fsmonitor=false", "-C", repository, "--git-dir=.git", "ls-files", "-z"];
      const listed = git
        ? spawnSync(git, args, { encoding: "utf8", maxBuffer: OUTPUT_LIMIT, timeout: 10_000, windowsHide: true })
        : undefined;
      return listed?.status === 0 ? listed.stdout.split("\0") : undefined;
    },
    tables: async (database, names) => (await import("./sqlite")).readTables(machine.realPath(database), names),
    ask: runProgram,
  };
  return machine;
}
