import { LIMITS } from "../limits";
import type { Machine } from "../machine";
import type { Origin } from "../reading/passage";
import { knownText, textValue, type Value } from "./value";

/** The state of a shell at one point of a job. */
export interface Scope {
  readonly variables: Map<string, Value>;
  /** Undefined after a `cd` to a folder that is only known at run time. */
  folder: string | undefined;
  folderAt: Origin;
  /** A profile or another file that was not followed may have set any variable. */
  uncertain: boolean;
  /** The shell is dash, which lacks some of bash's commands. */
  readonly inDash?: boolean;
  /** Where output is redirected. */
  readonly log?: string;
  readonly input?: Value;
  /** The script being read. */
  readonly script?: string;
  readonly depth: number;
}

export function startingScope(variables: Iterable<readonly [string, string]>, folder: string, at: Origin): Scope {
  const values = [...variables].map(([name, text]) => [name, textValue(text, at)] as const);
  return { variables: new Map(values), folder, folderAt: at, uncertain: false, depth: 0 };
}

export const subshell = (scope: Scope, changes: Partial<Scope> = {}): Scope => ({
  ...scope,
  variables: new Map(scope.variables),
  depth: scope.depth + 1,
  ...changes,
});

export function pathIn(machine: Machine, scope: Scope, path: string | undefined): string | undefined {
  if (path === undefined || path.length > LIMITS.pathLength) return undefined;
  return machine.path.isAbsolute(path)
    ? machine.path.resolve(path)
    : scope.folder && machine.path.resolve(scope.folder, path);
}

export const variableIn = (scope: Scope, name: string): string | undefined => knownText(scope.variables.get(name));
