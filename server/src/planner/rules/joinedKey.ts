import { filterMap, flatMap } from "../../base/collections";
import { replace } from "../../base/text/edit";
import { quote } from "../../base/text/words";
import { KNOWN_EXTENSIONS } from "../formats/fileSpelling";
import { keyKinds, keys } from "../formats/select/keys";
import type { Item, SelectSyntax } from "../formats/select/syntax";
import type { Report } from "./rule";

/** An Enter that accepts a completion starts no line, so the next key lands right after the value. */
const JOINED_KEY = new RegExp(
  String.raw`(?:(?:\s{0,16}[-*,]\s{1,16}|\s{1,16}|(?<=\]|\.(?:${KNOWN_EXTENSIONS}))-?|(?=depends_on|related_to))(${keys.join("|")})):(?=\s|$|\[)`,
  "d",
);

/** Keys that stand inside the value of another key. */
export function joinedKeys(item: Item, { editor }: SelectSyntax): Report[] {
  const fields = item.fields.filter(({ key }) => ["word", "paths", "ids"].includes(keyKinds[key]));
  return flatMap(fields, (field) =>
    filterMap([...field.pieces, ...field.rows.map(({ content }) => content)], ({ value, start }) => {
      const match = JOINED_KEY.exec(value);
      const [from, to] = match?.indices?.[1] ?? [0, 0];
      if (!match || from === 0 || /\s#\s|\([^)]*$/.test(value.slice(0, from))) return undefined;
      const gap = { start: start + match.index, end: start + from };
      const { style } = editor;
      return {
        span: { start: start + from, end: start + to },
        message: `${quote(value.slice(from, to))} is on the line of ${quote(field.key)}, so it is read as part of that value and not as a key. Put it on a line of its own.`,
        fixes: () => [
          { title: "Move it to a line of its own", edits: [replace(gap, style.eol + style.keyPrefix(item, field))] },
        ],
      };
    }),
  );
}
