import { remember } from "../base/memo";
import { Refusal } from "../base/refusal";
import type { ChainNode } from "./chain/walk";
import { ancestors, isInside } from "./files";
import type { Machine } from "./machine";
import { parseJsonWithComments } from "./reading/json";
import { placeOf } from "./reading/passage";
import { readRecord, UnreadableRecord } from "./reading/record";
import { textsAt } from "./reading/values";
import { keyOf, type SavedTask } from "./task";

export type SourceOwner = "saved-task" | "workflow" | "learning" | "hosted" | "operations";

/** Who owns a text that `task` reaches. Being invoked by a task is no evidence that it belongs to it. */
export type Ownership = (task: SavedTask, node: ChainNode) => SourceOwner;

const CONFIG = ".orchplan.json";
const SYNCED_FROM_ACCOUNT = /[\\/]skills[\\/]synced[\\/]/;

/** Reads the `audit` key of the configuration in the home folder, and in or above each workspace. */
export function readOwnership(machine: Machine, workspaces: readonly string[]): Ownership {
  const folders = new Set([machine.home, ...workspaces.flatMap((workspace) => ancestors(machine, workspace))]);
  const configs = [...folders]
    .map((folder) => machine.path.join(folder, CONFIG))
    .filter((file) => machine.stat(file)?.size)
    .map((file) => {
      const record = readRecord(machine, file, parseJsonWithComments);
      if (record instanceof UnreadableRecord)
        throw new Refusal(`${file}:${placeOf(record.origin).line}: ${record.message}`);
      return record.value;
    });
  const names = (...keys: string[]) => configs.flatMap((config) => textsAt(config, "audit", ...keys));
  const dedicated = new Map<string, string[]>();
  const learning = new Set(names("learningSkills"));

  return (task, { kind, file, skill }) => {
    if (kind === "prompt") return "saved-task";
    if (SYNCED_FROM_ACCOUNT.test(file)) return "hosted";
    if (skill && learning.has(skill.name)) return "learning";
    const declared =
      skill &&
      [task.id, keyOf(task)].some((id) =>
        remember(dedicated, id, () => names("dedicatedSkills", id)).includes(skill.name),
      );
    const housed =
      task.folder !== undefined && isInside(machine, machine.realPath(file), machine.realPath(task.folder));
    return declared || housed ? "saved-task" : "workflow";
  };
}
