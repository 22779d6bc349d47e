import { nth } from "../../../base/collections";
import type { Token } from "../../../base/text/span";
import { bulletOf, type Line } from "../markdownLines";
import { type Directive, directiveLine, readDirectives } from "./directives";

export const mentionsSelect = (text: string): boolean => /\$select/i.test(text);

/** A planning word that says what to do, as in "to plan" or "in parallel", and not as in "a subscription plan". */
const SAYS_TO_PLAN =
  /\b(orchestrate|paralleli[sz]e)\b|(^|\b(to|and|then|please|select)\b|[,:;(—–-]) ?plan\b|\b(in|into|as|for) ((an?|\w+) )?(parallel|waves?)\b|\b(make|build|create|produce|write|draft|generate) (\w+ ){0,3}(plan|waves)\b|\$select\W+(parallel|waves?)\b/;
/** This is a marker whatever the work is about. */
const OPENS_WITH_PLAN = /\$select,? to (plan|orchestrate|paralleli[sz]e)\b/;
/** The words of OData's documentation. */
const SPEAKS_OF_QUERIES =
  /\b(fields?|propert(y|ies)|columns?|attributes?|quer(y|ies)|requests?|responses?|payloads?|resources?|odata)\b|\$(filter|expand)/;

/** A marker with its directives, up to the first item of its list. */
export interface Preamble {
  readonly marker: Line;
  /** Otherwise the line may be about OData's `$select`, and the list has to show that it holds tasks. */
  readonly certain: boolean;
  readonly directives: readonly Directive[];
  /** The index of the line of the first item. */
  readonly firstItem: number;
  /** Items with less indentation are outside the list's container. */
  readonly leastIndent: number;
}

/** The text of a line after its bullet. */
export function contentOf(line: Line, bullet = bulletOf(line)): Token {
  const width = bullet?.width ?? 0;
  return { value: line.text.slice(width), start: line.textStart + width, end: line.textStart + line.text.length };
}

export function readMarker(line: Line): Pick<Preamble, "certain" | "directives"> | undefined {
  if (!mentionsSelect(line.text)) return undefined;
  const { directives, rest } = readDirectives(contentOf(line));
  const words = rest
    .toLowerCase()
    .replace(/\]\([^()]*\)/g, "")
    .replace(/[*`#[\]\\]|\b_{1,3}|_{1,3}\b/g, "")
    .replace(/\s+/g, " ")
    .trim();
  if (!/(?<![\w$])\$select(?![\w=-])/.test(words)) return undefined;
  const bare = /^(use \$select[ ,;:()]*|\$select[ ,;()]*:[ ,;:()]*)$/.test(words);
  const invokes = /(\buse |^)\$select(?![\w=-])/.test(words);
  const saysToPlan = OPENS_WITH_PLAN.test(words) || (SAYS_TO_PLAN.test(words) && !SPEAKS_OF_QUERIES.test(words));
  return { certain: bare || (invokes && saysToPlan), directives };
}

/** Reads from a possible marker at `index` to the list under it. */
export function readPreamble(lines: readonly Line[], index: number): Preamble | undefined {
  const marker = nth(lines, index);
  const found = readMarker(marker);
  if (!found) return undefined;
  const directives = [...found.directives];

  for (let next = index + 1; next < lines.length; next++) {
    const line = nth(lines, next);
    const underlinesMarker = next === index + 1 && /^(=+|--+)$/.test(line.text);
    if (!line.text || line.fenceEdge === "open" || underlinesMarker) continue;
    if (line.quotes.length < marker.quotes.length || (mentionsSelect(line.text) && !bulletOf(line))) return undefined;
    const bullet = bulletOf(line);
    const more = directiveLine(contentOf(line, bullet), bullet !== undefined);
    if (more) directives.push(...more);
    else if (!bullet || isInSiblingOf(line, lines, index)) return undefined;
    else return { marker, certain: found.certain, directives, firstItem: next, leastIndent: leastIndent(marker, line) };
  }
  return undefined;
}

/** Whether the line at `index` is, or continues, an earlier item of the list that `item` belongs to. */
function isInSiblingOf(item: Line, lines: readonly Line[], index: number): boolean {
  for (let earlier = index; earlier >= 0; earlier--) {
    const line = nth(lines, earlier);
    if (line.fence !== item.fence || line.quotes.length !== item.quotes.length) return false;
    if (line.text && line.indent <= item.indent) return line.indent === item.indent && bulletOf(line) !== undefined;
    if (earlier === index && bulletOf(line)) return true;
  }
  return false;
}

function leastIndent(marker: Line, item: Line): number {
  if (marker.fence !== item.fence || marker.quotes.length !== item.quotes.length) return 0;
  if (bulletOf(marker)) return marker.indent + 1;
  // One column of slack, for numbers that are aligned on the right.
  return Math.min(marker.indent, item.indent) - 1;
}
