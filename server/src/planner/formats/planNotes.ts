import { at } from "../../base/text/span";
import type { FormatDescription } from "./format";
import { type TaskList, taskList } from "./taskList";

/** It is read only when a plan is asked for: to the editor and to `check` it is ordinary markdown. */
export const planNotes: FormatDescription = {
  kind: "plan",
  label: "plan-N.md",
  globs: [],
  example: "a name such as plan-1.md",
  traits: { isContext: true },
};

/** The N of `plan-N.md`. */
export function planNumber(path: string): number | undefined {
  const digits = /(?:^|[\\/])plan-(\d+)\.md$/i.exec(path)?.[1];
  return digits === undefined ? undefined : Number(digits);
}

export const readPlanNotes = (text: string): TaskList =>
  taskList({ kind: planNotes.kind, span: { start: 0, end: text.length }, anchor: at(0), tasks: [] });
