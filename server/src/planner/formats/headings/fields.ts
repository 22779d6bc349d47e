import type { Token } from "../../../base/text/span";
import { after, checkboxOn, itemText, lineToken } from "../checklist";
import type { FileRow } from "../../paths/fileList";
import { bulletOf, headingOf, isRule, type Line } from "../markdownLines";

/** A label in a task's text, such as `**Files:**`, with the rest of its line and the bullets under it. */
export interface Field {
  readonly label: string;
  readonly line: Line;
  /** The first is the rest of the label's own line, and may be empty. */
  readonly rows: readonly FileRow[];
}

const FILES_WORD = "files?|(?:涉及|相关)?文件|ファイル|파일|archivos|arquivos|fichiers|dateien|файлы";
const CHANGED = "(?:creat|modif|chang|touch|affect|edit|updat|delet|involv|new|target|add|read|refer)\\w*";

const labelled = (name: string): RegExp =>
  new RegExp(
    String.raw`^(?:#+\s+)?[*_]{0,2}(${name})(?:[*_]{0,2}\s?[:：](?:\*\*|__|[*_](?=\s|$))?\s*|[*_]{0,2}$)`,
    "i",
  );

export const FILES = labelled(
  String.raw`(?:${CHANGED} )?(?:${FILES_WORD})(?:\(s\))?(?: (?:to |likely )?${CHANGED}(?:(?: ?[/,&] ?| or | and )\w+){0,2})?(?: \([^()]{0,80}\))?`,
);
export const DEPENDENCIES = labelled(
  "depends(?:[ _-]on)?|blocked[ _-]by|dependenc(?:y|ies)|prerequisites?|requires|after|依赖",
);
export const CONSUMES = labelled("consumes");
export const PRODUCES = labelled("produces");

/** A quick look for `FILES` in a whole document. */
export const MENTIONS_FILES = new RegExp(String.raw`^[-*_#\s\d.]{0,12}(?:\w+ )?(?:${FILES_WORD})`, "im");

const contentOf = (line: Line): Token => itemText(line) ?? lineToken(line);

const matchOn = (line: Line, pattern: RegExp): RegExpExecArray | null =>
  // A bare "file:" is a parameter of something.
  line.fence || /^\W*file:/.test(line.text) ? null : pattern.exec(contentOf(line).value);

export const isFilesLabel = (line: Line): boolean => matchOn(line, FILES) !== null;

export function fieldsOf(body: readonly Line[], pattern: RegExp): Field[] {
  const fields: Field[] = [];
  for (let index = 0; index < body.length; index++) {
    const line = body[index];
    const match = line && matchOn(line, pattern);
    if (!line || !match) continue;
    const rows: FileRow[] = [{ text: after(contentOf(line), match[0].length), indent: -1 }];
    let previous = line;
    for (let next = body[index + 1]; next; next = body[++index + 1]) {
      if (!next.text) continue;
      const isAdjacent = body[index] === previous;
      const hasContent = rows.length > 1 || rows[0]?.text.value !== "";
      if (endsField(next, line, isAdjacent, hasContent)) break;
      previous = next;
      if (next.fenceEdge || (next.text.startsWith("|") && !/[`./]/.test(next.text))) continue;
      const wraps = isAdjacent && hasContent && !next.fence && !bulletOf(next) && !next.text.startsWith("|");
      const wrapped = wraps ? rows.pop() : undefined;
      rows.push(
        wrapped ? { ...wrapped, text: joined(wrapped.text, next) } : { text: contentOf(next), indent: next.indent },
      );
    }
    fields.push({ label: match[1] ?? "", line, rows });
  }
  return fields;
}

/** Spaces stand in for the line break, so that offsets hold. */
function joined(text: Token, line: Line): Token {
  const next = lineToken(line);
  return { value: text.value.padEnd(next.start - text.start) + next.value, start: text.start, end: next.end };
}

function endsField(line: Line, label: Line, isAdjacent: boolean, hasContent: boolean): boolean {
  if (line.fence) return line.fenceEdge === "open" && hasContent;
  if (headingOf(line) !== undefined || isRule(line) || line.quotes.length > label.quotes.length) return true;
  const box = checkboxOn(line);
  if (box && !/^(\w+:\s*)?`[^`]+`/.test(box.rest.value)) return true;
  if (bulletOf(label) && line.indent <= label.indent) return true;
  if (isLabel(line)) return true;
  if (bulletOf(line)) return !isAdjacent && hasContent && /^\d|^. \*\*/.test(line.text);
  return hasContent && !isAdjacent;
}

/** "**Step 1**" or "Goal:" starts something else, but "**Create:**" goes on with the files. */
function isLabel(line: Line): boolean {
  const { value } = contentOf(line);
  if ([DEPENDENCIES, CONSUMES, PRODUCES].some((pattern) => pattern.test(value))) return true;
  if (bulletOf(line) || /^\W*(create|modify|tests?|delete|rewrite|read|update|new)\W*:/i.test(value)) return false;
  return /^(\*\*|__)|^[\w -]{1,30}:(\s|$)/.test(value);
}
