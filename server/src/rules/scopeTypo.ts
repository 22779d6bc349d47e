import { filterMap } from "../collections";
import { isExclusion, literalPart } from "../plan/paths";
import type { ProjectFiles } from "../projectFiles";
import { isSlipOf } from "../text/slips";
import { quote } from "../text/words";
import { taskRule } from "./rule";

/** Among more names than this, nearly any name is close to one of them by chance. */
const MOST_NAMES = 2_000;

export const scopeTypo = taskRule("scope_typo", "warning", ({ source, scope, done }, { plan, syntax: { editor } }) =>
  filterMap(scope.entries, ({ path, token, mangled }) => {
    // A name with a colon, such as `db:users`, is a lock and no path.
    if (!token || done || mangled || isExclusion(path) || path.includes(":")) return undefined;
    const meant = intendedPath(path, plan.files, source.prose ?? "");
    if (meant === undefined) return undefined;
    return {
      span: token,
      message: `${quote(token.value)} matches no file, so it does not keep other tasks out of ${quote(meant)}. Did you mean that?`,
      fixes: () => [{ title: `Change to ${quote(meant)}`, edits: editor.replaceEntry(source, token, [meant]) }],
    };
  }),
);

/** `path` with its first missing name corrected, if that is a slip for one that exists. */
function intendedPath(path: string, files: ProjectFiles, prose: string): string | undefined {
  const literals = literalPart(path).split("/");
  let folder = "";
  for (const [index, typed] of literals.entries()) {
    if (typed === "") continue;
    const names = files.list(folder);
    if (names.length === 0 || names.length > MOST_NAMES) return undefined;
    const reached = folder ? `${folder}/${typed}` : typed;
    if (!names.includes(`${typed}/`)) {
      const segments = path.split("/");
      const mustBeFolder = index < segments.length - 1;
      const meant = names
        .filter((name) => !mustBeFolder || name.endsWith("/"))
        .map((name) => (name.endsWith("/") ? name.slice(0, -1) : name))
        .find((name) => isSlipOf(typed, name, prose));
      return meant === undefined || files.exists(reached) ? undefined : segments.with(index, meant).join("/");
    }
    folder = reached;
  }
  return undefined;
}
