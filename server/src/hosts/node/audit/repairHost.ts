import { accessSync, constants, realpathSync, statSync } from "node:fs";
import { dirname, isAbsolute } from "node:path";
import type { RepairHost, Writer } from "../../../audit";
import { replaceTextFile, withFileLock } from "../fileWriter";
import { reasonOf } from "../textFile";
import { nodeMachine } from "./machine";
import { runProgram } from "./programs";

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
  hold: (target, work) => withFileLock(target, "repair", work),
  replace: ({ file, text: expected }, text) => replaceTextFile(file, expected, text),
  tell: runProgram,
};

export const nodeRepairHost = (home?: string): RepairHost => ({ machine: () => nodeMachine(home), writer });
