import { at } from "../../base/text/span";
import { type TaskList, taskList } from "./model";

/** The N of `plan-N.md`. */
export function planNumber(path: string): number | undefined {
  const digits = /(?:^|[\\/])plan-(\d+)\.md$/i.exec(path)?.[1];
  return digits === undefined ? undefined : Number(digits);
}

/** `plan-N.md` is context for an agent, and holds no tasks. */
export const planNotes = (text: string): TaskList =>
  taskList({ kind: "plan", span: { start: 0, end: text.length }, anchor: at(0), tasks: [] });
