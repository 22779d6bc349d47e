import { createHash } from "node:crypto";
import { accessSync, constants, existsSync, realpathSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { lock } from "proper-lockfile";
import writeFileAtomic from "write-file-atomic";
import { LIMITS, type RepairHost, type Writer } from "../../../audit";
import { Refusal } from "../../../base/refusal";
import { encodeLike, readTextFile, reasonOf } from "../textFile";
import { nodeMachine } from "./machine";
import { runProgram } from "./programs";

/** A lock whose holder has not touched it for this long was left by a process that was killed. */
const STALE_MS = 5000;

const digest = (text: string): string => createHash("sha256").update(text).digest("hex").slice(0, 12);

const writer: Writer = {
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
      const { mode, nlink } = statSync(file);
      // A rename would replace a read-only file all the same, and would part a file from its hard links.
      if ((mode & 0o222) === 0) throw new Error("it is read-only");
      if (nlink > 1) throw new Error("it has hard links, which an atomic write would leave with the old text");
      accessSync(file, constants.W_OK);
      await writeFileAtomic(file, bytes);
    } catch (error) {
      throw new Refusal(`cannot write ${file}: ${reasonOf(error)}`, { cause: error });
    }
  },

  tell: runProgram,
};

export const nodeRepairHost = (home?: string): RepairHost => ({ machine: () => nodeMachine(home), writer, digest });
