import { quote, series } from "../../base/text/words";
import { taskRule } from "./rule";

export const inferredScope = taskRule(
  "inferred_scope",
  "info",
  ({ id, source, scope, done }, { syntax: { editor } }) => {
    if (done || scope.origin === "written" || scope.origin === "none") return undefined;
    const paths = scope.entries.map(({ path }) => path);
    const origin = scope.origin === "text" ? "named in its text" : "the scopes of its subtasks";
    return {
      span: source.head,
      message: `${quote(id)} has no scope, so it locks ${series(paths.map(quote))}, ${origin}. Write the scope down if it will edit more.`,
      fixes: () => [{ title: "Write down the inferred scope", edits: editor.addEntries(source, "scope", paths) }],
      fixesSafely: true,
    };
  },
);
