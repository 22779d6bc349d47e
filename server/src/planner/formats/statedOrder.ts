import type { SourceTask } from "./model";

/**
 * For a plan that writes dependencies, which are then its order. A task that has no place for them keeps the order
 * that its text shows. `tasks` come in their turns.
 */
export function markStatedOrder(tasks: readonly SourceTask[], hasPlace: (task: SourceTask) => boolean): void {
  const turns = new Map(tasks.map(({ id }, turn) => [id?.value, turn] as const).reverse());
  // A dependency on a later task shows that the file's order means nothing, and together they could make a cycle.
  const pointsForward = tasks.some(({ dependsOn }, turn) =>
    dependsOn.some(({ value }) => (turns.get(value) ?? 0) > turn),
  );
  for (const task of tasks) Object.assign(task, { statesItsOrder: pointsForward || hasPlace(task) });
}
