// Judges one path. The rules are plain data, so that the guard can use them without loading the planner.
import { quote, series } from "../base/text/words";
import type { RunStray } from "../protocol/run";
import type { ProjectFiles } from "../planner/project/projectFiles";
import { fold } from "../planner/schedule/paths";
import { entryMatcher, type Matcher } from "../planner/paths/entryMatcher";

export interface OwnScope {
  readonly included: readonly string[];
  /** Without their `!`. */
  readonly excluded: readonly string[];
}

export interface OtherScope extends OwnScope {
  readonly id: string;
  /** The ids of its orchestrators. */
  readonly above: readonly string[];
  /** It has unfinished work in a worktree, or is under way by the file's word. */
  readonly isAtWork: boolean;
}

/** What one task may change. Paths count from the project root. */
export interface EditRules {
  /** The scopes that it may work in, less `excluded`. */
  readonly grants: readonly OwnScope[];
  readonly excluded: readonly string[];
  /** A scope that was guessed or is missing only keeps the task out of the files of others who are at work. */
  readonly isEnforced: boolean;
  readonly shared: readonly string[];
  /** The files in which its format records its outcome. */
  readonly recordFiles: readonly string[];
  /** The files of the plan, which no worker may change. */
  readonly planFiles: readonly string[];
  readonly others: readonly OtherScope[];
}

function anyOf(entries: readonly string[], files: ProjectFiles): Matcher {
  const matchers = entries.map((entry) => entryMatcher(entry, files));
  return (path) => matchers.some((matches) => matches(path));
}

function scopeMatcher({ included, excluded }: OwnScope, files: ProjectFiles): Matcher {
  const [includes, excludes] = [anyOf(included, files), anyOf(excluded, files)];
  return (path) => includes(path) && !excludes(path);
}

/** Gives a function that says why the task may not change a path, or nothing if it may. */
export function strayFinder(rules: EditRules, files: ProjectFiles): (path: string) => RunStray | undefined {
  const grants = rules.grants.map((grant) => scopeMatcher(grant, files));
  const [isExcluded, isFree] = [anyOf(rules.excluded, files), anyOf([...rules.shared, ...rules.recordFiles], files)];
  const planFiles = new Set(rules.planFiles.map(fold));
  let others: { other: OtherScope; holds: Matcher }[] | undefined;

  return (path) => {
    const folded = fold(path);
    if (planFiles.has(folded))
      return { path, heldBy: [], text: "It is the plan, which changes only in the checkout where the run began." };
    if (isFree(folded) || (!isExcluded(folded) && grants.some((matches) => matches(folded)))) return undefined;
    others ??= rules.others.map((other) => ({ other, holds: scopeMatcher(other, files) }));
    const holders = others.filter(({ holds }) => holds(folded)).map(({ other }) => other);
    if (!rules.isEnforced && !isExcluded(folded) && !holders.some(({ isAtWork }) => isAtWork)) return undefined;
    // A subtask says more than its orchestrator does.
    const outer = new Set(holders.flatMap(({ above }) => above));
    const heldBy = holders.map(({ id }) => id).filter((id) => !outer.has(id));
    return {
      path,
      heldBy,
      text: heldBy.length > 0 ? `It is held by ${series(heldBy.map(quote))}.` : "No task holds it.",
    };
  };
}

/** Whether two texts differ in nothing but the marks of their checkboxes. */
export function differsOnlyInTicks(before: string, after: string): boolean {
  const unticked = (text: string): string =>
    text
      .replaceAll("\r\n", "\n")
      .replace(/\[[ xX~/-]\]/g, "[ ]")
      .trimEnd();
  return unticked(before) === unticked(after);
}
