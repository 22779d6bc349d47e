import assert from "node:assert/strict";
import { list, orchPlanOf, scoped, team } from "../../support/engine";
import { assertValidPlan } from "../../support/schema";

describe("the OrchPlan schema", () => {
  const text = list(scoped("a"), team("b", [scoped("c")], "depends_on: a"), scoped("d", "depends_on: nope"));

  const damages = {
    "another version": (plan) => (plan.schema_version = 2),
    "a date that is none": (plan) => (plan.created_at = "today"),
    "a cap of 0": (plan) => (plan.cap = 0),
    "an unknown key": (plan) => (plan.tasks[0].owner = "me"),
    "a subtask without a scope key": (plan) => delete plan.tasks[1].subtasks[0].scope,
    "an orchestrator without waves": (plan) => delete plan.tasks[1].waves,
    "a worker with waves": (plan) => (plan.tasks[0].waves = []),
    "a scheduled task with a reason": (plan) => (plan.tasks[0].reason = "done"),
    "an unscheduled task without one": (plan) => delete plan.unscheduled[0].reason,
    "an empty wave": (plan) => plan.waves.push({ id: "w3", tasks: [] }),
  };
  for (const [name, damage] of Object.entries(damages)) {
    it(`rejects ${name}`, () => {
      const plan = assertValidPlan(orchPlanOf(text));
      damage(plan);
      assert.throws(() => assertValidPlan(plan), /not an OrchPlan/);
    });
  }
});
