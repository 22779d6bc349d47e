// The one way in which OrchPlan writes a file. Import it on demand, since its lock installs signal handlers.
import { createHash } from "node:crypto";
import {
  accessSync,
  chmodSync,
  chownSync,
  constants,
  existsSync,
  realpathSync,
  renameSync,
  rmSync,
  type Stats,
  statSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { lock } from "proper-lockfile";
import { Refusal } from "../../base/refusal";
import { encodeLike, readTextFile, reasonOf } from "./textFile";

/** A lock whose holder has not touched it for this long was left by a process that was killed. */
const STALE_MS = 5000;

const digest = (text: string): string => createHash("sha256").update(text).digest("hex").slice(0, 12);

const realPathOf = (path: string): string => (existsSync(path) ? realpathSync(path) : resolve(path));

/** It has the same name every time, so that a later run can find what a killed one left. */
const temporaryFor = (target: string): string => join(dirname(target), `.orchplan-${digest(basename(target))}.tmp`);

/** Keeps other OrchPlan processes from `target` during `work`. `holder` names them in the refusal. */
export async function withFileLock<Result>(
  target: string,
  holder: string,
  work: () => Result | Promise<Result>,
): Promise<Result> {
  // Not beside the target, where a scheduler might take it for a task.
  const name = join(tmpdir(), `orchplan-${digest(`${process.getuid?.() ?? ""}${realPathOf(target)}`)}`);
  const release = await lock(name, {
    realpath: false,
    stale: STALE_MS,
    retries: { retries: 28, factor: 1, minTimeout: 250 },
    // Every write checks its target again, so a lock lost to a sleeping machine need not end the process.
    onCompromised: () => undefined,
  }).catch((error: unknown) => {
    const isHeld = (error as NodeJS.ErrnoException).code === "ELOCKED";
    const message = isHeld ? `another ${holder} holds ${target}` : `cannot lock ${target}: ${reasonOf(error)}`;
    throw new Refusal(message, { cause: error });
  });
  try {
    return await work();
  } finally {
    await release().catch(() => undefined);
  }
}

/** Replaces a person's file if it still holds `expected`. Its encoding, mode and owner stay, and so do links to it. */
export async function replaceTextFile(path: string, expected: string, text: string): Promise<void> {
  const readUnchanged = () => {
    const current = readTextFile(path, Infinity);
    if (current.text !== expected) throw new Refusal(`${path} changed since it was read, so nothing was written`);
    return current;
  };
  const bytes = encodeLike(readUnchanged(), text);
  if (!bytes) throw new Refusal(`${path} is not valid Unicode, and writing it would lose some of its bytes`);
  await writeWholeFile(path, bytes, readUnchanged);
}

/** Creates or replaces a file all at once. `confirm` runs at the last moment, and throws to call the write off. */
export async function writeWholeFile(path: string, content: string | Uint8Array, confirm?: () => void): Promise<void> {
  const target = realPathOf(path);
  const temporary = temporaryFor(target);
  // Nothing here awaits, so that only a kill, and no signal that can be caught, ends the process halfway.
  await withFileLock(temporary, "write", () => {
    try {
      const before = statSync(target, { throwIfNoEntry: false });
      if (before) requireReplaceable(target, before);
      rmSync(temporary, { force: true });
      writeFileSync(temporary, content, { flag: "wx", mode: before?.mode, flush: true });
      if (before) copyPermissions(before, temporary);
      confirm?.();
      renameSync(temporary, target);
    } catch (error) {
      if (existsSync(temporary)) rmSync(temporary);
      if (error instanceof Refusal) throw error;
      throw new Refusal(`cannot write ${path}: ${reasonOf(error)}`, { cause: error });
    }
  });
}

/** Removes what a write to `path` left if it was killed. The next write does so too, but there may never be one. */
export async function removeUnfinishedWrite(path: string): Promise<void> {
  const temporary = temporaryFor(realPathOf(path));
  if (existsSync(temporary)) await withFileLock(temporary, "write", () => rmSync(temporary, { force: true }));
}

/** A rename would replace a read-only file all the same, and would part a file from its hard links. */
function requireReplaceable(path: string, { mode, nlink }: Stats): void {
  if ((mode & 0o222) === 0) throw new Error("it is read-only");
  if (nlink > 1) throw new Error("it has hard links, which an atomic write would leave with the old text");
  accessSync(path, constants.W_OK);
}

function copyPermissions({ mode, uid, gid }: Stats, path: string): void {
  try {
    chownSync(path, uid, gid);
  } catch {
    // Only root may give a file away, and an editor's save changes the owner likewise.
  }
  chmodSync(path, mode);
}
