import type { Analysis } from "../analysis";
import { everyItem } from "../formats/select/syntax";
import type { Span } from "../../base/text/span";

/** Each list, task and key that takes several lines. */
export function folds({ plans }: Analysis): Span[] {
  return plans.flatMap(({ list: { syntax, span } }) => {
    if (!syntax) return [];
    const { marker, items, lines } = syntax;
    // A heading folds its whole section and a fence folds to its end; ours must not replace or cut across those.
    const isHeading = marker.text.startsWith("#") || /^(=+|--+)$/.test(lines[1]?.text ?? "");
    const whole = isHeading || marker.fence !== items[0]?.line.fence ? [] : [span];
    const parts = everyItem(items).flatMap((item) => [item, ...item.fields.filter(({ place }) => place !== "head")]);
    const long = parts.filter(({ line, last }) => last !== line);
    return [...whole, ...long.map(({ line, last }) => ({ start: line.start, end: last.end }))];
  });
}
