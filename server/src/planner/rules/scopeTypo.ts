import { filterMap, flatMap } from "../../base/collections";
import { memoized } from "../../base/memo";
import { isExclusion, literalPart, normalizePath } from "../schedule/paths";
import type { Plan } from "../schedule/plan";
import type { ScopeEntry, Task } from "../schedule/task";
import { replace } from "../../base/text/edit";
import { isSlipOf } from "../../base/text/slips";
import { quote } from "../../base/text/words";
import type { Fix, RuleFinding, Rule } from "./rule";
import { replaceScopeEntry, spanOfPath } from "./scopeEdits";

/** Among more names than this, nearly any name is close to one of them by chance. */
const MOST_NAMES = 2_000;

export const scopeTypo: Rule = {
  code: "scope_typo",
  severity: "warning",
  check: (plan) =>
    flatMap(plan.tasks, (task) =>
      task.done || task.scope.origin !== "written"
        ? []
        : filterMap(task.scope.entries, (entry) => typoIn(plan, task, entry)),
    ),
};

function typoIn(plan: Plan, task: Task, { path, token, mangled, unclear }: ScopeEntry): RuleFinding | undefined {
  // A name with a colon, such as `db:users`, is a lock and no path.
  if (!token || mangled || unclear || isExclusion(path) || path.includes(":")) return undefined;
  const { prose, title, description = "" } = task.source;
  const meant = intendedPath(path, plan, prose ?? `${title}\n${description}`);
  if (meant === undefined) return undefined;
  const isWholeEntry = normalizePath(token.value) === path;
  const part = isWholeEntry ? undefined : spanOfPath(token, path);
  const fixes = (): Fix[] => {
    const edits = isWholeEntry
      ? replaceScopeEntry(plan.list, task, token, [meant])
      : part
        ? [replace(part, meant)]
        : [];
    return edits.length > 0 ? [{ title: `Change to ${quote(meant)}`, edits }] : [];
  };
  return {
    span: part ?? token,
    message: `${quote(isWholeEntry ? token.value : path)} matches no file, so it does not keep other tasks out of ${quote(meant)}. Did you mean that?`,
    task,
    fixes,
  };
}

/** The names in a folder, without the `/` that marks a folder. Read once, however many of a plan's entries lie in it. */
const namesIn = memoized(({ files }: Plan, folder: string) => {
  const listed = files.list(folder);
  const few = listed.length > MOST_NAMES ? [] : listed;
  const all = few.map((name) => name.replace(/\/$/, ""));
  return { all, folders: all.filter((name, index) => name !== few[index]) };
});

/** `path` with its first missing name corrected, if that is a slip for one that exists. */
function intendedPath(path: string, plan: Plan, prose: string): string | undefined {
  let folder = "";
  for (const [index, typed] of literalPart(path).split("/").entries()) {
    if (typed === "") continue;
    const { all, folders } = namesIn(plan, folder);
    const reached = folder ? `${folder}/${typed}` : typed;
    if (!folders.includes(typed)) {
      const segments = path.split("/");
      const meant = (index < segments.length - 1 ? folders : all).find((name) => isSlipOf(typed, name, prose));
      return meant === undefined || plan.files.exists(reached) ? undefined : segments.with(index, meant).join("/");
    }
    folder = reached;
  }
  return undefined;
}
