import { Refusal } from "../../base/refusal";
import type { Machine } from "../machine";
import { lastStartOf, missedSinceLastStart } from "../schedule/missedRuns";
import { keyOf, type SavedTask } from "../task";
import { claudeDesktop } from "./claudeDesktop";
import { claudeProject } from "./claudeProject";
import { codex } from "./codex";
import { cron } from "./cron";
import { hosted } from "./hosted";
import { launchd } from "./launchd";
import { openclaw } from "./openclaw";
import type { Exclusion, Owner } from "./owner";
import { systemd } from "./systemd";

const OWNERS: readonly Owner[] = [codex, claudeDesktop, claudeProject, openclaw, cron, systemd, launchd, hosted];

export interface Discovery {
  readonly tasks: SavedTask[];
  readonly excluded: (Exclusion & { readonly owner: Owner["name"] })[];
  readonly evidenceLimits: string[];
  readonly places: string[];
}

/** A one-shot whose time has passed is over, unless its scheduler still means to run it or shows that it never fired. */
function isSpent(task: SavedTask, now: number): boolean {
  const { schedule, dueAt } = task;
  if (!schedule?.oneShot || schedule.fault || dueAt !== undefined || schedule.after?.(now) !== undefined) return false;
  return lastStartOf(task) !== undefined || missedSinceLastStart(task, now).length === 0;
}

async function discoverIn(owner: Owner, machine: Machine, workspaces: readonly string[]): Promise<Discovery> {
  const found: Discovery = { tasks: [], excluded: [], evidenceLimits: [], places: [] };
  try {
    await owner.discover(
      machine,
      {
        add(task) {
          if (!isSpent(task, machine.now())) found.tasks.push(task);
          else
            found.excluded.push({
              owner: owner.name,
              id: task.id,
              reason: "It is a one-shot whose time has passed.",
              file: task.at.source.file,
            });
        },
        exclude: (exclusion) => found.excluded.push({ owner: owner.name, ...exclusion }),
        limit: (text) => found.evidenceLimits.push(text),
        looked: (place) => found.places.push(place),
      },
      workspaces,
    );
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    found.evidenceLimits.push(`Tasks of ${owner.name} may be missing: ${error.message}.`);
  }
  return found;
}

/** Two accounts or projects can use one id, and a repair must never take one task for the other. */
function withUniqueIds(tasks: readonly SavedTask[]): SavedTask[] {
  const counts = new Map<string, number>();
  return tasks.map((task) => {
    const count = (counts.get(keyOf(task)) ?? 0) + 1;
    counts.set(keyOf(task), count);
    return count === 1 ? task : { ...task, id: `${task.id}~${count}` };
  });
}

/** Asks every owner, or the one named `only`. */
export async function discover(machine: Machine, workspaces: readonly string[], only?: string): Promise<Discovery> {
  const owners = OWNERS.filter(({ name }) => only === undefined || name === only);
  const found = await Promise.all(owners.map((owner) => discoverIn(owner, machine, workspaces)));
  return {
    tasks: withUniqueIds(found.flatMap(({ tasks }) => tasks)),
    excluded: found.flatMap(({ excluded }) => excluded),
    evidenceLimits: found.flatMap(({ evidenceLimits }) => evidenceLimits),
    places: found.flatMap(({ places }) => places),
  };
}

/** The tasks that `name` means: by `owner:id`, else by id, else by title. */
export function tasksNamed<T extends Pick<SavedTask, "owner" | "id" | "name">>(tasks: readonly T[], name: string): T[] {
  const readings = [keyOf, (task: T) => task.id, (task: T) => task.name];
  return readings.map((read) => tasks.filter((task) => read(task) === name)).find(({ length }) => length > 0) ?? [];
}
