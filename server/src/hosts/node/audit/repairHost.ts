import { accessSync, constants, existsSync, realpathSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, isAbsolute, join } from "node:path";
import { lock } from "proper-lockfile";
import writeFileAtomic from "write-file-atomic";
import { LIMITS, type RepairHost, type Writer } from "../../../audit";
import { Refusal } from "../../../base/refusal";
import { encodeLike, readTextFile, reasonOf } from "../textFile";
import { digest, nodeMachine } from "./machine";
import { runProgram } from "./programs";

/** A lock whose holder has not touched it for this long was left by a process that was killed. */
const STALE_MS = 5000;

function obstacleTo(file: string): string | undefined {
  // The target of a repair can also be a scheduler's command.
  const stats = isAbsolute(file) ? statSync(file, { throwIfNoEntry: false }) : undefined;
  if (!stats) return undefined;
  // A rename would replace a read-only file all the same, and would part a file from its hard links.
  if ((stats.mode & 0o222) === 0) return "it is read-only";
  if (stats.nlink > 1) return "it has hard links, which an atomic write would leave with the old text";
  try {
    accessSync(file, constants.W_OK);
    accessSync(dirname(realpathSync(file)), constants.W_OK);
    return undefined;
  } catch (error) {
    return `the system answers "${reasonOf(error)}"`;
  }
}

const writer: Writer = {
  obstacleTo,

  async hold(target, work) {
    // Not beside the target, where a scheduler might take it for a task.
    const name = join(
      tmpdir(),
      `orchplan-${digest(`${process.getuid?.() ?? ""}${existsSync(target) ? realpathSync(target) : target}`)}`,
    );
    const retries = { retries: 28, factor: 1, minTimeout: 250 };
    // Every write checks its target again, so a lock lost to a sleeping machine need not end the process.
    const release = await lock(name, {
      realpath: false,
      stale: STALE_MS,
      retries,
      onCompromised: () => undefined,
    }).catch((error: unknown) => {
      const held = (error as NodeJS.ErrnoException).code === "ELOCKED";
      throw new Refusal(held ? `another repair holds ${target}` : `cannot lock ${target}: ${reasonOf(error)}`, {
        cause: error,
      });
    });
    try {
      return await work();
    } finally {
      await release().catch(() => undefined);
    }
  },

  async replace({ file, text: expected }, text) {
    const current = readTextFile(file, LIMITS.recordBytes);
    const bytes = encodeLike(current, text);
    if (current.text !== expected) throw new Refusal(`${file} changed since it was read, so nothing was written`);
    if (!bytes) throw new Refusal(`${file} is not valid Unicode, and writing it would lose some of its bytes`);
    try {
      await writeFileAtomic(file, bytes);
    } catch (error) {
      throw new Refusal(`cannot write ${file}: ${reasonOf(error)}`, { cause: error });
    }
  },

  tell: runProgram,
};

export const nodeRepairHost = (home?: string): RepairHost => ({ machine: () => nodeMachine(home), writer });
