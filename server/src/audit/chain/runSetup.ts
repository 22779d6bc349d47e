import ignore from "ignore";
import { memoized } from "../../base/memo";
import { Refusal } from "../../base/refusal";
import type { Environment, WorkingFolder } from "../agents/agent";
import { AGENTS } from "../agents";
import { attempt, isFolder, isInside, readIfPossible, repositoryOf } from "../files";
import type { Machine } from "../machine";
import type { Launch } from "../task";

/** Tracked files and the folders that hold them. */
export const trackedIn = memoized((machine: Machine, repository: string): ReadonlySet<string> | undefined => {
  const files = machine.tracked(repository);
  const paths = new Set(files);
  for (const path of paths) if (path.includes("/")) paths.add(path.slice(0, path.lastIndexOf("/")));
  return files && paths;
});

const copiedIn = memoized((machine: Machine, repository: string) =>
  ignore().add(readIfPossible(machine, machine.path.join(repository, ".worktreeinclude"))?.text ?? ""),
);

/** Whether a fresh worktree of `repository` has `path`: it is tracked, under a tracked link, or listed for copying. */
function isInWorktree(machine: Machine, repository: string, path: string): boolean {
  const root = [repository, machine.realPath(repository)].find((folder) => isInside(machine, path, folder));
  if (root === undefined || path === root || !machine.stat(path)) return true;
  const parts = path.slice(root.length + 1).split(machine.path.sep);
  const tracked = trackedIn(machine, repository);
  const relative = parts.join("/");
  if (!tracked || tracked.has(relative) || copiedIn(machine, repository).ignores(relative)) return true;
  const real = machine.realPath(path);
  return real !== machine.path.join(machine.realPath(root), ...parts) && isInWorktree(machine, repository, real);
}

export interface RunSetup {
  readonly site: WorkingFolder;
  readonly environment: Environment;
}

/** A folder that may not be listed is as empty to the run as it is here. */
const tolerant = memoized((machine: Machine) => {
  const evidenceLimits = new Set<string>();
  const list: Machine["list"] = (folder) => {
    const entries = attempt(() => machine.list(folder));
    if (!(entries instanceof Refusal)) return entries;
    evidenceLimits.add(`Skills may have been missed: ${entries.message}.`);
    return [];
  };
  return { machine: { ...machine, list }, evidenceLimits };
});

const runSetupFor = memoized((machine: Machine, folder: string | undefined, described: string): RunSetup => {
  const launch = JSON.parse(described) as Launch;
  const repository = launch.worktree && folder !== undefined ? repositoryOf(machine, folder) : undefined;
  const site: WorkingFolder = {
    folder,
    sees: (path) => repository === undefined || isInWorktree(machine, repository, path),
  };
  const reader = tolerant(machine);
  const environment = AGENTS[launch.agent].environment(reader.machine, launch, site);
  return {
    site,
    environment: { ...environment, evidenceLimits: [...environment.evidenceLimits, ...reader.evidenceLimits] },
  };
});

/** What a run finds in `folder`. Tasks that start alike in one folder share the answer. */
export const runSetupOf = (machine: Machine, launch: Launch, folder: string | undefined): RunSetup =>
  runSetupFor(
    machine,
    folder !== undefined && isFolder(machine, folder) ? folder : undefined,
    JSON.stringify({ ...launch, model: undefined, effort: undefined }),
  );
