import { bulletOf, scanLines } from "../formats/markdownLines";
import { directiveLine } from "../formats/select/directives";
import { intendedKey, type Key, labelOf } from "../formats/select/keys";
import { contentOf } from "../formats/select/marker";
import { readScopeEntry } from "../paths/scopeEntry";

/** One task of a `$select` list that is about to be written. */
export interface ListItem {
  /** The bullet, any checkbox and the title. */
  readonly head: string;
  /** Values as they are to be written. Empty ones are left out. */
  readonly fields: Partial<Record<Key, string>>;
  /** Lines of metadata that are kept as their author wrote them. */
  readonly keptLines?: readonly string[];
  /** Lines of markdown. */
  readonly description: readonly string[];
  readonly subtasks: readonly ListItem[];
}

export const writeItems = (items: readonly ListItem[]): string[] => items.flatMap(writeItem);

const indented = (lines: readonly string[], width: number): string[] =>
  lines.map((line) => line && " ".repeat(width) + line);

function writeItem({ head, fields, keptLines = [], description, subtasks }: ListItem): string[] {
  const nested = [
    ...Object.entries(fields).flatMap(([key, value]) => (value ? `- ${key}: ${value}` : [])),
    ...keptLines,
    ...descriptionLines(description),
    ...(subtasks.length > 0 ? ["- agent: orchestrator", "- subtasks:", ...indented(writeItems(subtasks), 2)] : []),
  ];
  return [head, ...indented(nested, `${head} `.indexOf(" ") + 1)];
}

/** Text stays as it was written. Where a line of it could pass for metadata, all of it goes under `description`. */
function descriptionLines(written: readonly string[]): string[] {
  if (written.length === 0) return [];
  // A comment that is never closed would hide the tasks after it.
  const lastClosed = written.findLastIndex((line) => line.includes("-->"));
  const description = written.map((line, index) =>
    index > lastClosed ? line.replace(/^([\s>]*)<!--/, "$1<! --") : line,
  );
  // The line break keeps a leading rule from being taken for front matter.
  const lines = scanLines(`\n${description.join("\n")}`).slice(1);
  const closed = [...description];
  const last = lines.at(-1);
  const open = last?.fenceEdge === "close" ? last.fence?.parent : last?.fence;
  for (let fence = open; fence; fence = fence.parent) closed.push(" ".repeat(fence.indent) + fence.mark);
  const passesForMetadata = lines.some((line) => {
    const content = contentOf(line);
    const label = labelOf(content);
    return !line.fence && (Boolean(label && (label.key ?? intendedKey(label))) || /^\W*depend/i.test(content.value));
  });
  // Without a blank line, text would go on the title or the key above it.
  const body = lines[0] && bulletOf(lines[0]) ? closed : ["", ...closed];
  return passesForMetadata ? ["- description:", ...indented(body, 2)] : body;
}

/** A comment would hide its text from the reader. */
const oneLine = (text: string): string => text.replace(/\s+/g, " ").trim().replaceAll("<!--", "<! --");

export const code = (text: string): string =>
  text.includes("`") ? `\`\` ${oneLine(text)} \`\`` : `\`${oneLine(text)}\``;

/** A curly quote would end straight ones and has no escape, so it takes backticks where it can. */
const quoted = (text: string): string =>
  /[“”„]/.test(text) && !text.includes("``")
    ? code(text)
    : `"${text.replace(/[“”„]/g, '"').replace(/["\\]/g, "\\$&")}"`;

export function textValue(text = ""): string {
  const line = oneLine(text);
  return /^["'`“”‘’„|>]|\\/.test(line) ? quoted(line) : line;
}

/** A title as an item's own text, or under the key `title` where it would be read as something else. */
export function titleText(title: string): string {
  const value = oneLine(title);
  const token = { value, start: 0, end: value.length };
  const readsAsMetadata = labelOf(token)?.key !== undefined || directiveLine(token, true) !== undefined;
  return readsAsMetadata || value.includes("\\") ? `title: ${quoted(value)}` : value;
}

export const idValue = (id: string): string =>
  /^(?!none$)[\p{L}\p{N}]+([._-][\p{L}\p{N}]+)*$/u.test(id) ? id : code(id);

/** An unknown id stays unknown: in a list a bare number would find the task whose id ends in it. */
export const unknownId = (id: string): string => id.replace(/^#?\s*(\d+)$/, "missing-$1");

/** Words that stood for files. In a scope they must lock everything, and not pass for the name of a folder. */
export const asUnclearEntry = (words: string): string => (readScopeEntry(words).unclear ? words : `TBD (${words})`);

export const listValue = (values: readonly string[], write: (value: string) => string): string =>
  values.length > 0 ? `[${values.map(write).join(", ")}]` : "";
