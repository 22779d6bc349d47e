import Ajv from "ajv";
import addFormats from "ajv-formats";
import assert from "node:assert/strict";
import schema from "../../schemas/orchplan.schema.json";

const ajv = addFormats(new Ajv({ strictTypes: true }));
const validate = ajv.compile(schema);

/** Holds a plan to the published schema, and to what a schema cannot say about its ids. Gives the plan back. */
export function assertValidPlan(plan) {
  assert.ok(validate(plan), `not an OrchPlan: ${ajv.errorsText(validate.errors)}`);
  const withSubtasks = (task) => [task, ...task.subtasks.flatMap(withSubtasks)];
  const scheduled = plan["tasks"].flatMap(withSubtasks);
  const ids = new Set(scheduled.map(({ id }) => id));
  assert.equal(ids.size, scheduled.length, "two tasks have one id");
  for (const { id, depends_on, related_to = [], subtasks, waves = [] } of scheduled) {
    for (const other of [...depends_on, ...related_to]) assert.ok(ids.has(other), `dangling edge: ${id} → ${other}`);
    assertWavesHold(waves, subtasks);
  }
  assertWavesHold(plan["waves"], plan["tasks"]);
  return plan;
}

function assertWavesHold(waves, tasks) {
  const placed = waves.flatMap((wave) => wave.tasks);
  assert.deepEqual(placed.sort(), tasks.map(({ id }) => id).sort(), "the waves must hold each task once");
}
