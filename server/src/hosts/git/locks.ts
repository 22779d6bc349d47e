import { mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { lock } from "proper-lockfile";
import { Refusal } from "../../base/refusal";
import { reasonOf } from "../node/textFile";

/** A holder renews its lock every second, so after a kill the next process waits this long. */
const ABANDONED_AFTER_MS = 8_000;
const RETRY_MS = 40;

/**
 * `records` guards what is stored, `worktrees` git's list of them, `queue` the queue's checkout, `landing` the base from a
 * check to its publication, and `tidying` the removal of a task's work.
 */
type LockName = "records" | "worktrees" | "queue" | "landing" | "tidying";

const lastInLine = new Map<string, Promise<unknown>>();

/** Runs `action` while no other process or caller holds the repository's lock of that name. */
export function withLock<Result>(
  commonFolder: string,
  name: LockName,
  action: () => Result | Promise<Result>,
  signal?: AbortSignal,
): Promise<Result> {
  const path = join(commonFolder, "orchplan", name);
  const turn = (lastInLine.get(path) ?? Promise.resolve()).then(async () => {
    const release = await acquire(path, signal);
    try {
      return await action();
    } finally {
      await release().catch(() => undefined);
    }
  });
  lastInLine.set(
    path,
    turn.catch(() => undefined),
  );
  return turn;
}

async function acquire(path: string, signal: AbortSignal | undefined): Promise<() => Promise<void>> {
  for (;;) {
    signal?.throwIfAborted();
    try {
      mkdirSync(dirname(path), { recursive: true });
      // A laptop that slept loses its lock. That is no reason to crash: git moves the base only from the expected commit.
      return await lock(path, {
        realpath: false,
        stale: ABANDONED_AFTER_MS,
        update: 1000,
        onCompromised: () => undefined,
      });
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "ELOCKED")
        throw new Refusal(`cannot write to ${dirname(path)}: ${reasonOf(error)}`, { cause: error });
    }
    await pause(RETRY_MS);
  }
}
