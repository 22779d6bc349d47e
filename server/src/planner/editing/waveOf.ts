import type { Plan } from "../schedule/plan";
import type { Task } from "../schedule/task";

/** "wave 2", "wave 1 of api", "done" or "not scheduled". */
export function waveOf({ placements }: Plan, task: Task): string {
  const placement = placements.get(task);
  if (!placement) return task.done ? "done" : "not scheduled";
  return `wave ${placement.wave + 1}${task.parent ? ` of ${task.parent.id}` : ""}`;
}
