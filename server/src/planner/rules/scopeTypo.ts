import { filterMap } from "../../base/collections";
import { memoized } from "../../base/memo";
import { isExclusion, literalPart } from "../schedule/paths";
import type { Plan } from "../schedule/plan";
import { isSlipOf } from "../../base/text/slips";
import { quote } from "../../base/text/words";
import { taskRule } from "./rule";

/** Among more names than this, nearly any name is close to one of them by chance. */
const MOST_NAMES = 2_000;

export const scopeTypo = taskRule("scope_typo", "warning", ({ source, scope, done }, { plan, syntax: { editor } }) =>
  filterMap(scope.entries, ({ path, token, mangled }) => {
    // A name with a colon, such as `db:users`, is a lock and no path.
    if (!token || done || mangled || isExclusion(path) || path.includes(":")) return undefined;
    const meant = intendedPath(path, plan, source.prose ?? "");
    if (meant === undefined) return undefined;
    return {
      span: token,
      message: `${quote(token.value)} matches no file, so it does not keep other tasks out of ${quote(meant)}. Did you mean that?`,
      fixes: () => [{ title: `Change to ${quote(meant)}`, edits: editor.replaceEntry(source, token, [meant]) }],
    };
  }),
);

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
