import { replace } from "../../base/text/edit";
import type { Span, Token } from "../../base/text/span";
import { quote } from "../../base/text/words";
import { KNOWN_EXTENSIONS } from "../paths/spelling";
import type { TaskList } from "../formats/taskList";
import { keyKinds, keys } from "../formats/select/keys";
import type { Field, Item } from "../formats/select/syntax";
import type { SelectSyntax } from "../formats/select/listSyntax";
import type { RuleFinding } from "./rule";

/** An Enter that accepts a completion starts no line, so the next key lands right after the value. */
const KEY = new RegExp(String.raw`(${keys.join("|")}):(?=\s|$|\[)`, "g");
const GAP = new RegExp(String.raw`(?:\s*[-*,]\s+|\s+|(?<=\]|\.(?:${KNOWN_EXTENSIONS}))-?)$`);
const LONGEST_GAP = 40;

/** The first key in a value, with the gap before it. "src/grid: the layout" holds no `id`. */
function keyIn({ value, start }: Token): { key: Token; gap: Span } | undefined {
  for (const { 1: name = "", index } of value.matchAll(KEY)) {
    const before = value.slice(Math.max(index - LONGEST_GAP, 0), index);
    const gap = GAP.exec(before)?.[0] ?? (name.includes("_") ? "" : undefined);
    if (gap === undefined || index === 0 || /\s#\s|\([^)]*$/.test(before)) continue;
    const key = { value: name, start: start + index, end: start + index + name.length };
    return { key, gap: { start: key.start - gap.length, end: key.start } };
  }
  return undefined;
}

/** A scope entry with a key in it has one fault, so the rules on scopes leave it to `joinedKeys`. */
export const holdsKey = ({ syntax }: TaskList, entry: Token | undefined): boolean =>
  syntax !== undefined && entry !== undefined && hasColon(entry) && keyIn(entry) !== undefined;

const KINDS_WITHOUT_PROSE = new Set(["word", "paths", "ids"]);

const hasColon = ({ value }: Token): boolean => value.includes(":");

const mayHoldKey = ({ key, pieces, rows }: Field): boolean =>
  KINDS_WITHOUT_PROSE.has(keyKinds[key]) && (pieces.some(hasColon) || rows.some(({ content }) => hasColon(content)));

/** Keys that stand inside the value of another key. */
export function joinedKeys(item: Item, { editor }: SelectSyntax): RuleFinding[] {
  const fields = item.fields.filter(mayHoldKey);
  return fields.flatMap((field) =>
    [...field.pieces, ...field.rows.map(({ content }) => content)]
      .flatMap((value) => keyIn(value) ?? [])
      .map(({ key, gap }) => ({
        span: key,
        message: `${quote(key.value)} is on the line of ${quote(field.key)}, so it is read as part of that value and not as a key. Put it on a line of its own.`,
        fixes: () => [
          {
            title: "Move it to a line of its own",
            edits: [replace(gap, editor.style.eol + editor.style.keyPrefix(item, field))],
          },
        ],
      })),
  );
}
