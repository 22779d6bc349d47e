import { flatMap } from "../../base/collections";
import { meantValue } from "../schedule/scope";
import { isFragile } from "../formats/select/style";
import type { ListValue } from "../formats/select/values";
import { contains } from "../../base/text/span";
import { quote } from "../../base/text/words";
import { itemRule } from "./rule";

export const fragileGlob = itemRule("fragile_glob", "hint", (task, { item, syntax }) => {
  const values = flatMap(item.fields, (field) =>
    field.key === "scope" || field.key === "location" ? field.values : [],
  );
  return flatMap(values, (value) => {
    const exposed = value.entries.filter((entry) => syntax.isExposed(entry) && isFragile(entry.value));
    const offset = exposed.length > 0 ? emphasisIn(value) : undefined;
    const entry = exposed.find((each) => contains(each, offset ?? -1));
    if (!entry) return [];
    return [
      {
        span: entry,
        message: `Markdown reads part of ${quote(entry.value)} as emphasis, so a preview hides it and a formatter may rewrite it. Put it in backticks.`,
        fixes: () => [
          {
            title: "Protect the globs with backticks",
            edits: exposed.flatMap((each) => syntax.editor.replaceEntry(task.source, each, [meantValue(task, each)])),
          },
        ],
        fixesSafely: true,
      },
    ];
  });
});

const kindOf = (character: string): "space" | "mark" | "word" =>
  /^\s?$/.test(character) ? "space" : /[\p{P}\p{S}]/u.test(character) ? "mark" : "word";

/** The offset of the first run of `*` or `_` that CommonMark's flanking rules pair with a later one. */
function emphasisIn({ source: { value: text, start } }: ListValue): number | undefined {
  const openers = new Map<string, { mark: string; length: number; closes: boolean; index: number }>();
  for (const { 0: run, index } of text.matchAll(/\\.|`[^`]*`|\*+|_+/g)) {
    const mark = run.charAt(0);
    if (mark !== "*" && mark !== "_") continue;
    const before = kindOf(text.charAt(index - 1));
    const after = kindOf(text.charAt(index + run.length));
    const left = after === "word" || (after === "mark" && before !== "word");
    const right = before === "word" || (before === "mark" && after !== "word");
    const opens = left && (mark === "*" || before !== "word");
    const closes = right && (mark === "*" || after !== "word");
    for (const opener of closes ? openers.values() : []) {
      const ruleOfThree = (opens || opener.closes) && (opener.length + run.length) % 3 === 0 && run.length % 3 !== 0;
      if (opener.mark === mark && !ruleOfThree) return start + opener.index;
    }
    if (opens) openers.set(`${mark}${run.length % 3}${String(closes)}`, { mark, length: run.length, closes, index });
  }
  return undefined;
}
