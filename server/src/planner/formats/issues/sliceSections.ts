import type { Span } from "../../../base/text/span";
import { quote } from "../../../base/text/words";
import { headingOf, type Line, textSpan } from "../markdownLines";
import type { ReaderFinding } from "../model";

/** A heading, and the YAML between a pair of fences under it. */
export interface Section {
  readonly heading: Line;
  readonly yaml: Span;
  readonly end: number;
  /** No other YAML stands between it and its heading. */
  readonly isFirst: boolean;
  readonly opening: Line;
}

export const isLabelled = ({ heading }: Pick<Section, "heading">): boolean => heading.text.endsWith(")");

export const invalidSlice = (span: Span, message: string, subject: string): ReaderFinding => ({
  code: "invalid_slice",
  severity: "warning",
  span,
  message,
  subjects: [subject],
});

export function sectionsOf(lines: readonly Line[]): Section[] {
  const sections: Section[] = [];
  let heading: Line | undefined;
  let opening: Line | undefined;
  for (const line of lines) {
    if (headingOf(line) !== undefined) heading = line;
    else if (line.fenceEdge === "open" && /^(ya?ml)?$/i.test(line.fence?.language ?? "")) opening ??= line;
    const closes = line.fenceEdge === "close" && line.fence === opening?.fence;
    if (!opening || !(closes || line === lines.at(-1))) continue;
    const yaml = { start: opening.end, end: closes ? line.start : line.end };
    const isFirst = heading !== undefined && sections.at(-1)?.heading !== heading;
    sections.push({ heading: heading ?? opening, yaml, end: line.end, isFirst, opening });
    opening = undefined;
  }
  return sections;
}

const labelOf = (heading: Line): string | undefined => /\(([^()\s]+)\)$/.exec(heading.text)?.[1]?.toLowerCase();

/** `sl-2` and `sl-10` have one shape, and `draft` another. */
const shapeOf = (label: string): string => label.replace(/\d[\d.]*/g, "0");

/** What looks like a slice and is none: YAML without a heading of its own, and a heading without YAML. */
export function unreadSections(
  lines: readonly Line[],
  slices: readonly Section[],
  ids: ReadonlySet<string>,
): ReaderFinding[] {
  const shapes = new Set([...ids].map(shapeOf));
  const bare = lines.flatMap((line) => {
    const label = headingOf(line) === undefined ? undefined : labelOf(line);
    if (label === undefined || ids.has(label) || !shapes.has(shapeOf(label))) return [];
    const message = `No YAML has the id ${quote(label)}, so that slice is in no plan. Add it in a yaml fence under this heading, or correct the heading.`;
    return invalidSlice(textSpan(line), message, label);
  });
  const message = 'This YAML has no heading of its own, so the slice is in no plan. Put "## Title (id)" above it.';
  const headless = slices.filter(({ isFirst }) => !isFirst);
  return [...bare, ...headless.map(({ opening }) => invalidSlice(textSpan(opening), message, "heading"))];
}
