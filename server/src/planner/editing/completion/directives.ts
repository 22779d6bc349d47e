import type { Analysis } from "../../analysis";
import { bulletOf, scanLines } from "../../formats/markdownLines";
import { type Directive, directiveLine, type DirectiveName, directiveWords } from "../../formats/select/directives";
import { contentOf, mentionsSelect, readMarker } from "../../formats/select/marker";
import { replace } from "../../../base/text/edit";
import { directiveMeanings } from "../meanings";
import { wordAsEntry } from "./entry";
import { pathCompletions } from "./paths";
import { type Completion, type Cursor, wordAround } from "./item";

const NAMES = Object.keys(directiveWords) as DirectiveName[];

export function directiveCompletions(analysis: Analysis, cursor: Cursor): Completion[] {
  if (/\bshared ?[:=] *(\[([^\]]*[\s,"'`])?|(\S+, *)*["'`]?)[^\s,[\]"'`]*$/i.test(cursor.before))
    return sharedPathCompletions(analysis, cursor);
  const word = wordAround(cursor);
  const lead = cursor.text.slice(cursor.lineStart, word.start);
  const named = NAMES.find((name) => new RegExp(String.raw`\b${name} ?(: +|=)$`, "i").test(lead));
  const startsLine = /^[\s>]*$/.test(lead) && (cursor.asked || word.start < cursor.offset);
  const followsMarker = cursor.asked && mentionsSelect(lead) && lead.endsWith(" ");
  const given = (named ?? (startsLine || followsMarker)) && preambleAbove(analysis, cursor);
  if (!given || !/^\w*([\s,;]|$)/.test(cursor.after)) return [];

  if (named) {
    const meaning = directiveMeanings[named];
    return directiveWords[named].map((label) => ({ kind: "word", label, meaning, edit: replace(word, label) }));
  }
  return NAMES.filter((name) => !given.some((directive) => directive.name === name)).map((name) => ({
    kind: "key",
    label: name,
    meaning: directiveMeanings[name],
    edit: replace(word, `${name}: `),
    continues: true,
    typed: name === "shared" ? { text: `${name}: `, character: "[" } : { text: `${name}:`, character: " " },
  }));
}

function sharedPathCompletions(analysis: Analysis, cursor: Cursor): Completion[] {
  const { files } = analysis.options;
  // After the colon a bracket usually follows.
  const isEarly = !cursor.asked && /[:=] *$/.test(cursor.before);
  if (!files || isEarly || !preambleAbove(analysis, cursor)) return [];
  const others = cursor.before.split(/[\s,[\]"'`]+/).slice(0, -1);
  // Outside backticks, a formatter would take the stars of a glob for emphasis.
  const protect = (path: string): string =>
    path.includes("*") && !/["'`][^\s,]*$/.test(cursor.before) ? `\`${path}\`` : path;
  return pathCompletions(files, wordAsEntry(cursor, others, protect), false);
}

/**
 * The directives so far, if the cursor is on a marker or among the lines under one. A directive that is half typed
 * parts the marker from its list, so the analysis cannot tell.
 */
function preambleAbove(
  { text, plans, refusal }: Analysis,
  { lineStart, offset, after }: Cursor,
): Directive[] | undefined {
  if (refusal || !mentionsSelect(text)) return undefined;
  const given: Directive[] = [];
  for (const line of scanLines(text.slice(0, offset + after.length)).reverse()) {
    const marker = readMarker(line);
    const list = plans.find(({ list }) => list.syntax?.marker.start === line.start)?.list;
    if (marker)
      return list?.syntax?.directives.slice() ?? (marker.certain ? [...given, ...marker.directives] : undefined);
    if (line.start === lineStart || !line.text || line.fenceEdge === "open") continue;
    const directives = directiveLine(contentOf(line), bulletOf(line) !== undefined);
    if (!directives) return undefined;
    given.push(...directives);
  }
  return undefined;
}
