// Kiro and OpenSpec group their tasks under checkboxes that are no tasks themselves.
import { type Checkbox, checkboxOn } from "../checklist";
import { headingOf, type Line } from "../markdownLines";

export interface CheckboxItem {
  readonly line: Line;
  readonly box: Checkbox;
  /** The lines between it and the next checkbox or heading. */
  readonly details: Line[];
  /** The checkboxes that hold it, outermost first. */
  readonly groups: readonly CheckboxItem[];
}

const numberOf = ({ rest }: Checkbox): string | undefined => /^\W*(\d+(?:\.\d+)*)/.exec(rest.value)?.[1];

/** A checkbox holds those that are indented under it, and those whose number goes on from its own. */
export function checkboxItemsOf(lines: readonly Line[]): CheckboxItem[] {
  const items: CheckboxItem[] = [];
  let open: readonly CheckboxItem[] = [];
  for (const line of lines) {
    const box = checkboxOn(line);
    if (headingOf(line) !== undefined) open = [];
    else if (!box) open.at(-1)?.details.push(line);
    else {
      const holds = (group: CheckboxItem): boolean =>
        group.line.indent + 1 < line.indent || (numberOf(box) ?? "").startsWith(`${numberOf(group.box) ?? "?"}.`);
      const item = { line, box, details: [], groups: open.filter(holds) };
      items.push(item);
      open = [...item.groups, item];
    }
  }
  return items;
}
