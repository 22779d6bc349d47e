import type { Plan } from "../../schedule/plan";
import { addIds } from "../../schedule/renaming";
import type { Fix } from "../../rules/rule";

export function giveIds(plan: Plan): Fix | undefined {
  const lacking = plan.tasks.filter(({ source }) => !source.id);
  return lacking.length > 0 ? { title: "Give every task an id", edits: addIds(plan, lacking).edits } : undefined;
}
