import { nth } from "../../../base/collections";
import type { Line } from "../markdownLines";
import { isListKey, type Key, keyKinds, type ListKey } from "./keys";
import { closerOf } from "./quoting";
import { everyItem, type Field, type Item } from "./syntax";

export interface ValueStyle {
  readonly form: "brackets" | "bare" | "rows";
  readonly quote: string;
}

/** Markdown could take part of it for emphasis, and a formatter would then rewrite it. */
export const isFragile = (value: string): boolean => /\*|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/u.test(value);

/** How a list is written, learnt from the list itself, so that an edit looks as if its author had typed it. */
export class ListStyle {
  readonly eol: string;
  private readonly examples: readonly { item: Item; field: Field }[];

  constructor(
    private readonly text: string,
    items: readonly Item[],
    private readonly inFence: boolean,
  ) {
    const { start } = nth(items, 0).line;
    this.eol = /\r\n$|[\r\n]$/.exec(text.slice(Math.max(start - 2, 0), start))?.[0] ?? "\n";
    this.examples = everyItem(items).flatMap((item) => item.fields.map((field) => ({ item, field })));
  }

  /** The quote prefix and indentation of a line. */
  marginOf(line: Line): string {
    return this.text.slice(line.start, line.textStart);
  }

  /** The margin of what is nested under an item. */
  marginUnder(item: Item): string {
    const own = item.fields.find(({ place }) => place === "nested") ?? item.notes.find(({ misplaced }) => !misplaced);
    if (own) return this.marginOf(own.line);
    const example = this.examples.find(({ field }) => field.place === "nested");
    const step = example && this.marginOf(example.field.line).slice(this.marginOf(example.item.line).length);
    const alignsWithText = !step || step === " ".repeat(example.item.bullet.width) || /\S/.test(step);
    return this.marginOf(item.line) + (alignsWithText ? " ".repeat(item.bullet.mark.length + 1) : step);
  }

  /** All that stands before the key on a new metadata line. Beside flattened metadata it is flat too, or it would nest. */
  keyPrefix(item: Item, after?: Field): string {
    const neighbour = after?.place === "head" ? undefined : after;
    const model = neighbour ?? this.modelField(item);
    const bullet = !model ? "- " : model.bullet ? `${model.bullet.mark} ` : "";
    return (neighbour ? this.marginOf(neighbour.line) : this.marginUnder(item)) + bullet;
  }

  /** The margin and bullet for what is nested under a key that has `prefix` before it. */
  rowPrefix(prefix: string): string {
    const [, margin = "", bullet = "- "] = /^([\s>]*)(\S+ )?$/.exec(prefix) ?? [];
    return margin + (margin.endsWith("\t") ? "\t" : " ".repeat(bullet.length)) + bullet;
  }

  /** `scope:`, or `**Scope:**` if that is the habit. */
  label(item: Item, key: Key): string {
    const label = (this.examples.find(({ field }) => field.key === key)?.field ?? this.modelField(item))?.label;
    if (!label) return `${key}:`;
    const written = this.text.slice(label.name.start, label.name.end);
    const capitalised = key.charAt(0).toUpperCase() + key.slice(1);
    const name = label.key === key ? written : /^[A-Z]/.test(written) ? capitalised : key;
    return label.before + name + label.after;
  }

  valueStyle(key: ListKey, own?: Field): ValueStyle {
    const filled = (field: Field): boolean => field.values.some((value) => value.entries.length > 0);
    const find = (matches: (field: Field) => boolean): Field | undefined =>
      this.examples.find(({ field }) => filled(field) && matches(field))?.field;
    const alike =
      own && filled(own)
        ? own
        : (find((field) => field.key === key) ?? find((field) => keyKinds[field.key] === keyKinds[key]));
    const model = alike ?? find((field) => isListKey(field.key));
    const form = !model || model.values[0]?.inBrackets ? "brackets" : model.rows.length > 0 ? "rows" : "bare";
    const usualQuote = form === "brackets" && keyKinds[key] !== "ids" ? '"' : "";
    return { form, quote: alike?.values.flatMap((value) => value.entries).at(-1)?.quote ?? usualQuote };
  }

  /** An entry in the given quotes, unless it needs stronger ones to be read back or to survive a formatter. */
  entry(value: string, quote: string): string {
    const needsCode = !this.inFence && isFragile(value);
    const needsQuotes =
      /^(none|n\/a|[-–—]|)\.?$|^[[#]|["'`“‘\s]/i.test(value) ||
      /[,[\]{}()]/.test(value.replace(/\{[^{}]*\}|\[[^[\]]*\]|\([^()]*\)/g, ""));
    const chosen = needsCode ? "`" : quote || (needsQuotes ? '"' : "");
    if (chosen.startsWith("`")) return value.includes("`") ? `\`\` ${value} \`\`` : `\`${value}\``;
    return chosen ? chosen + value.replace(/["\\]|'(?!\p{L})/gu, "\\$&") + closerOf(chosen) : value;
  }

  private modelField(item: Item): Field | undefined {
    const isNested = ({ place }: Field): boolean => place !== "head";
    return item.fields.find(isNested) ?? this.examples.find(({ field }) => isNested(field))?.field;
  }
}
