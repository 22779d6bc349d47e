import { filterMap, flatMap } from "../collections";
import { remember } from "../memo";
import { isExclusion, literalPart } from "../plan/paths";
import type { ProjectFiles } from "../projectFiles";
import { isSlipOf } from "../text/slips";
import { quote } from "../text/words";
import { type Report, selectRule } from "./rule";

/** Among more names than this, nearly any name is close to one of them by chance. */
const MOST_NAMES = 2_000;

/** The names in one folder, without the `/` that marks a folder. */
interface Names {
  readonly all: readonly string[];
  readonly folders: readonly string[];
}

export const scopeTypo = selectRule("scope_typo", "warning", ({ tasks, files }, { editor }) => {
  const namesIn = folderReader(files);
  return flatMap(tasks, (task) =>
    filterMap(task.scope.entries, ({ path, token, mangled }): Report | undefined => {
      // A name with a colon, such as `db:users`, is a lock and no path.
      if (!token || task.done || mangled || isExclusion(path) || path.includes(":")) return undefined;
      const meant = intendedPath(path, namesIn, files, task.source.prose ?? "");
      if (meant === undefined) return undefined;
      return {
        span: token,
        message: `${quote(token.value)} matches no file, so it does not keep other tasks out of ${quote(meant)}. Did you mean that?`,
        task,
        fixes: () => [{ title: `Change to ${quote(meant)}`, edits: editor.replaceEntry(task.source, token, [meant]) }],
      };
    }),
  );
});

/** Reads each folder once, however many entries lie in it. */
function folderReader(files: ProjectFiles): (folder: string) => Names {
  const known = new Map<string, Names>();
  return (folder) =>
    remember(known, folder, () => {
      const listed = files.list(folder);
      const few = listed.length > MOST_NAMES ? [] : listed;
      const all = few.map((name) => name.replace(/\/$/, ""));
      return { all, folders: all.filter((name, index) => name !== few[index]) };
    });
}

/** `path` with its first missing name corrected, if that is a slip for one that exists. */
function intendedPath(
  path: string,
  namesIn: (folder: string) => Names,
  files: ProjectFiles,
  prose: string,
): string | undefined {
  let folder = "";
  for (const [index, typed] of literalPart(path).split("/").entries()) {
    if (typed === "") continue;
    const { all, folders } = namesIn(folder);
    const reached = folder ? `${folder}/${typed}` : typed;
    if (!folders.includes(typed)) {
      const segments = path.split("/");
      const meant = (index < segments.length - 1 ? folders : all).find((name) => isSlipOf(typed, name, prose));
      return meant === undefined || files.exists(reached) ? undefined : segments.with(index, meant).join("/");
    }
    folder = reached;
  }
  return undefined;
}
