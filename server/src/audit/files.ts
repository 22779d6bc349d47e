import { Refusal } from "../base/refusal";
import { LIMITS } from "./limits";
import type { Machine, Source } from "./machine";

export const isFile = (machine: Machine, path: string): boolean => machine.stat(path)?.kind === "file";

export const isFolder = (machine: Machine, path: string): boolean => machine.stat(path)?.kind === "folder";

export const children = (machine: Machine, folder: string): string[] =>
  machine.list(folder).map(({ name }) => machine.path.join(folder, name));

export const subfolders = (machine: Machine, folder: string): string[] =>
  children(machine, folder).filter((path) => isFolder(machine, path));

export const isInside = (machine: Machine, path: string, folder: string): boolean =>
  path === folder || path.startsWith(folder.endsWith(machine.path.sep) ? folder : folder + machine.path.sep);

/** The result of `work`, or the refusal that it met. */
export function attempt<T>(work: () => T): T | Refusal {
  try {
    return work();
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}

export function readIfPossible(machine: Machine, path: string): Source | undefined {
  const source = isFile(machine, path) ? attempt(() => machine.read(path, LIMITS.textBytes)) : undefined;
  return source instanceof Refusal ? undefined : source;
}

/** `path` from `base`, with a leading `~` or `$HOME` taken as the home folder. */
export function resolvePath(machine: Machine, base: string, path: string): string {
  const expanded = path.replace(/^(~|\$HOME|\$\{HOME\}|%USERPROFILE%)(?=$|[\\/])/, () => machine.home);
  return machine.path.resolve(base, expanded);
}

/** The folder that `variable` names, else the usual one under the home folder. An empty variable is unset. */
export function configuredFolder(machine: Machine, variable: string | undefined, ...usual: string[]): string {
  return variable ? resolvePath(machine, machine.home, variable) : machine.path.join(machine.home, ...usual);
}

export function ancestors(machine: Machine, folder: string): string[] {
  const found = [folder];
  for (let at = folder; machine.path.dirname(at) !== at;) found.push((at = machine.path.dirname(at)));
  return found;
}

export const repositoryOf = (machine: Machine, folder: string): string | undefined =>
  ancestors(machine, folder).find((ancestor) => machine.stat(machine.path.join(ancestor, ".git")));

/** From `folder` up to its repository's root; outside a repository, the folder alone. */
export function projectFolders(machine: Machine, folder: string | undefined): string[] {
  if (folder === undefined) return [];
  const upward = ancestors(machine, folder);
  return upward.slice(0, upward.indexOf(repositoryOf(machine, folder) ?? folder) + 1);
}

/** Where `name` is on a search path. Relative entries are skipped: they would run whatever a project holds. */
export function findProgram(machine: Machine, name: string, searchPath = machine.env.PATH ?? ""): string | undefined {
  const endings = machine.platform === "win32" ? [".exe", ".cmd"] : [""];
  return searchPath
    .split(machine.path.delimiter)
    .filter((folder) => machine.path.isAbsolute(folder))
    .flatMap((folder) => endings.map((ending) => machine.path.join(folder, name + ending)))
    .find((path) => machine.stat(path)?.executable);
}
