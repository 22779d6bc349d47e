import { filterMap } from "../../base/collections";
import { quote } from "../../base/text/words";
import { taskRule } from "./rule";

export const mangledGlob = taskRule("mangled_glob", "warning", ({ source, scope }, { syntax: { editor } }) =>
  filterMap(scope.entries, ({ mangled, token, path }) =>
    mangled && token
      ? {
          span: token,
          message: `${quote(token.value)} looks like ${quote(path)} after a markdown formatter, so it is locked as that. Restore it, in backticks.`,
          fixes: () => [
            { title: `Restore ${quote(path)} and protect it`, edits: editor.replaceEntry(source, token, [path]) },
          ],
          fixesSafely: true,
        }
      : undefined,
  ),
);
