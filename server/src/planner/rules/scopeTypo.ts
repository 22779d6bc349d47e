import { filterMap, flatMap } from "../../base/collections";
import { once } from "../../base/memo";
import { isExclusion, literalPart, normalizePath } from "../schedule/paths";
import type { ProjectFiles } from "../project/projectFiles";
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
  check(plan) {
    const root = once(() => new Names(plan.files, ""));
    const written = plan.tasks.filter(({ done, scope }) => !done && scope.origin === "written");
    return flatMap(written, (task) => filterMap(task.scope.entries, (entry) => typoIn(plan, task, entry, root)));
  },
};

function typoIn(plan: Plan, task: Task, entry: ScopeEntry, root: () => Names): RuleFinding | undefined {
  const { path, token, mangled, unclear } = entry;
  // A name with a colon, such as `db:users`, is a lock and no path.
  if (!token || mangled || unclear || isExclusion(path) || path.includes(":")) return undefined;
  const { prose, title, description = "" } = task.source;
  const meant = intendedPath(path, root(), prose ?? `${title}\n${description}`);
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

/** The names in a folder, without the `/` that marks a folder. */
class Names {
  private readonly all: readonly string[];
  private readonly folders: readonly string[];
  private readonly inner = new Map<string, Names | undefined>();

  constructor(
    private readonly files: ProjectFiles,
    readonly path: string,
  ) {
    const listed = files.list(path);
    const few = listed.length > MOST_NAMES ? [] : listed;
    this.all = few.map((name) => name.replace(/\/$/, ""));
    this.folders = this.all.filter((name, index) => name !== few[index]);
    for (const name of this.folders) this.inner.set(name, undefined);
  }

  pathOf(name: string): string {
    return this.path ? `${this.path}/${name}` : name;
  }

  /** Nothing if there is no such folder. Each is read once, however many of a plan's entries lie in it. */
  within(name: string): Names | undefined {
    if (!this.inner.has(name)) return undefined;
    const names = this.inner.get(name) ?? new Names(this.files, this.pathOf(name));
    this.inner.set(name, names);
    return names;
  }

  meantBy(typed: string, mustBeFolder: boolean, prose: string): string | undefined {
    const meant = (mustBeFolder ? this.folders : this.all).find((name) => isSlipOf(typed, name, prose));
    return meant === undefined || this.files.exists(this.pathOf(typed)) ? undefined : meant;
  }
}

/** `path` with its first missing name corrected, if that is a slip for one that exists. */
function intendedPath(path: string, root: Names, prose: string): string | undefined {
  const literal = literalPart(path);
  let folder = root;
  for (let start = 0, end = 0; start < literal.length; start = end + 1) {
    const slash = literal.indexOf("/", start);
    end = slash < 0 ? literal.length : slash;
    const typed = literal.slice(start, end);
    const inner = typed === "" ? folder : folder.within(typed);
    if (!inner) {
      const meant = folder.meantBy(typed, end < path.length, prose);
      return meant === undefined ? undefined : path.slice(0, start) + meant + path.slice(end);
    }
    folder = inner;
  }
  return undefined;
}
