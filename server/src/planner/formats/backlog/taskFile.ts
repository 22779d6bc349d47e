import { once } from "../../../base/memo";
import { at, type Span, type Token } from "../../../base/text/span";
import { type FrontMatter, frontMatterOf, unreadFields } from "../frontMatter";
import { parseYaml } from "../issues/yamlTree";
import { pathsInValues } from "../../paths/mentionedPaths";
import type { ReaderFinding } from "../model";
import { invalidValue } from "../recordFindings";
import { fieldOf, itemsOf, tokenOf, type Value } from "../tree";
import { baseName } from "../workspace";

const KEYS = ["id", "title", "status", "dependencies", "parent_task_id", "priority", "modified_files"];
const NO_FRONT_MATTER =
  "This file has no front matter, so its task is planned as open, with its name for a title and no dependencies. Give it an id and a status, or delete it.";

/** What one task's file says. Offsets are the file's. */
export interface TaskFile {
  readonly id: Token;
  readonly title: Token;
  readonly status: string;
  readonly priority: string;
  readonly parent: string | undefined;
  readonly dependencies: readonly Token[];
  readonly modifiedFiles: readonly Token[];
  readonly description: string | undefined;
  readonly findings: readonly ReaderFinding[];
  /** Most tasks of a large folder are finished, and never asked. */
  readonly mentionedPaths: () => Token[];
}

/** The file's name is `<id> - <title>.md`, with hyphens for the spaces of the title. */
export function namedBy(path: string): { id: string; title: string } {
  const [id = "", ...title] = baseName(path).replace(/\.md$/i, "").split(" - ");
  return { id, title: title.join(" - ").replaceAll("-", " ") };
}

export function parseTaskFile(text: string, path: string): TaskFile {
  const frontMatter = frontMatterOf(text);
  const record = frontMatter && parseYaml(withOnly(KEYS, text, frontMatter), frontMatter);
  const word = (key: string): string | undefined => tokenOf(fieldOf(record, key))?.value;
  // An entry such as `a.ts (new: empty)` is a mapping to YAML, and must still lock its file.
  const entry = (item: Value): Token | [] =>
    tokenOf(item.fields || item.items ? { ...item, text: text.slice(item.start, item.end) } : item) ?? [];
  const entries = (key: string): Token[] => itemsOf(fieldOf(record, key)).flatMap(entry);
  const named = namedBy(path);
  const title = tokenOf(fieldOf(record, "title")) ?? { ...at(0), value: named.title };
  const sections = sectionsOf(text, frontMatter?.bodyStart ?? 0);
  return {
    id: tokenOf(fieldOf(record, "id")) ?? { ...at(0), value: named.id },
    title,
    status: word("status") ?? "",
    priority: word("priority")?.toLowerCase() ?? "",
    parent: word("parent_task_id"),
    dependencies: entries("dependencies"),
    modifiedFiles: entries("modified_files"),
    description: sections.map(({ value }) => value).join("\n\n") || undefined,
    findings: frontMatter
      ? unreadFields(text, frontMatter, "dependencies", "modified_files")
      : [invalidValue(at(0), NO_FRONT_MATTER)],
    mentionedPaths: once(() => pathsInValues([title, ...sections])),
  };
}

/** Blanks the other fields, in which the tool accepts what is not YAML, such as `assignee: @me`. Offsets stay. */
function withOnly(keys: readonly string[], text: string, { fields, start }: FrontMatter): string {
  const kept = keys.flatMap((key): Span | [] => fields.get(key) ?? []).sort((a, b) => a.start - b.start);
  return kept.reduce(
    (result, field) =>
      `${result.padEnd(field.start - 1)}${result.length < field.start ? "\n" : ""}${text.slice(field.start, field.end)}`,
    "".padEnd(start),
  );
}

/** The text under each heading, without the comments by which the tool marks its sections. */
function sectionsOf(text: string, from: number): Token[] {
  let start = from;
  return text
    .slice(from)
    .split(/^(?=## )/m)
    .flatMap((section) => {
      const span = { start, end: (start += section.length) };
      const value = section
        .replace(/\r\n?/g, "\n")
        .replace(/^## Description *$|^<!-- [A-Z:_]+ -->\n?/gm, "")
        .trim();
      return value ? { ...span, value } : [];
    });
}
