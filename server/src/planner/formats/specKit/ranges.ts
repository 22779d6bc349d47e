import { lastPassing, unique } from "../../../base/collections";
import { once } from "../../../base/memo";

const suffixOf = (id: string): string => id.replace(/^\D*\d+/, "");
const numberOf = (id: string): number => Number(/\d+/.exec(id)?.[0]);

/** Gaps in the numbering are normal, so a range means the tasks that it does hold, wherever they stand. */
export function rangesAmong(ids: readonly string[]): (first: string, last: string) => string[] {
  const sorted = once(() => unique(ids).sort((a, b) => numberOf(a) - numberOf(b)));
  const countBelow = (number: number): number => lastPassing(sorted(), (id) => numberOf(id) < number) + 1;
  return (first, last) => {
    const inRange = sorted().slice(countBelow(numberOf(first)), countBelow(numberOf(last) + 1));
    // "T010-T012" stops short of T012b, which may well be the task that names the range.
    const isBeyond = (id: string): boolean =>
      (numberOf(id) === numberOf(first) && suffixOf(id) < suffixOf(first)) ||
      (numberOf(id) === numberOf(last) && suffixOf(id) > suffixOf(last));
    return inRange.length > 0 ? inRange.filter((id) => !isBeyond(id)) : [first];
  };
}
