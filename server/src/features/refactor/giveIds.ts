import type { Plan } from "../../plan/plan";
import { addIds } from "../../plan/renaming";
import type { Fix } from "../../rules/rule";

export function giveIds(plan: Plan): Fix | undefined {
  const lacking = plan.tasks.filter(({ source }) => !source.id);
  return lacking.length > 0 ? { title: "Give every task an id", edits: addIds(plan, lacking).edits } : undefined;
}
