import { isListKey, type Key, keyKinds, keys } from "../../formats/select/keys";
import type { Field, Item } from "../../formats/select/syntax";
import type { SelectSyntax } from "../../formats/select/listSyntax";
import { replace } from "../../../base/text/edit";
import { keyMeanings, keySummaries } from "../meanings";
import { type Completion, type Cursor, wordAround } from "./item";

/** The most used first. */
const ORDER: readonly Key[] = ["id", "scope", "depends_on", "role", "agent", "validation", "location", "related_to"];

const KEY_SO_FAR = /^[\s>]*([-*+] +)?([*_`]{0,3}[a-z_]*)$/i;

/** The keys that `item` lacks, in the list's style. With `field`, the cursor is in that key's name. */
export function keyCompletions(syntax: SelectSyntax, item: Item, cursor: Cursor, field?: Field): Completion[] {
  const given = new Set(item.fields.filter((each) => each !== field).map(({ key }) => key));
  const missing = [...new Set([...ORDER, ...keys])].filter((key) => !given.has(key));
  const described = (key: Key) =>
    ({ kind: "key", label: key, detail: keySummaries[key], meaning: keyMeanings[key] }) as const;
  if (field) {
    const { name } = field.label;
    if (!cursor.asked || cursor.offset < name.start) return [];
    return missing.map((key) => ({ ...described(key), edit: replace(name, key) }));
  }

  const { style } = syntax.editor;
  const [, bullet, typed] = KEY_SO_FAR.exec(cursor.before) ?? [];
  const usualBullet = /[^\s>]+ $/.exec(style.keyPrefix(item))?.[0] ?? "";
  // Without a bullet, a word could as well be the title going on.
  const couldBeProse = !bullet && (usualBullet !== "" || !typed);
  if (typed === undefined || !/^\w*\s*$/.test(cursor.after) || (couldBeProse && !cursor.asked)) return [];

  const span = { start: cursor.offset - typed.length, end: wordAround(cursor).end };
  const decoration = /^[*_`]*/.exec(typed)?.[0] ?? "";
  return missing.map((key) => {
    const form = isListKey(key) ? style.valueStyle(key).form : key === "subtasks" ? "rows" : "bare";
    const label = (bullet ? "" : usualBullet) + style.label(item, key);
    const text = label + { brackets: " []", bare: " ", rows: "" }[form];
    const isWord = key === "role" || key === "agent";
    const hasChoices = ["ids", "paths"].includes(keyKinds[key]) || isWord;
    return {
      ...described(key),
      filter: decoration + key,
      edit: { ...replace(span, text), cursor: form === "brackets" ? text.length - 1 : undefined },
      continues: hasChoices && form !== "rows",
      typed:
        form === "brackets"
          ? { text: `${label} `, character: "[" }
          : isWord
            ? { text: label, character: " " }
            : undefined,
    };
  });
}
