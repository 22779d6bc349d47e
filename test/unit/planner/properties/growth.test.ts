import assert from "node:assert/strict";
import { Session } from "node:inspector/promises";
import { formats } from "../../../../server/src/planner/formats";
import { toOrchPlan } from "../../../../server/src/planner/output/orchPlan";
import { analysisIn } from "../../../support/folderPlans";
import { tasksOf, withSharedName, writers } from "../../../support/largePlans";

/** How often `work` calls a function of the engine, as V8 counts it. Unlike a time, it is the same on every run. */
async function stepsOf(work) {
  const session = new Session();
  session.connect();
  try {
    await session.post("Profiler.enable");
    await session.post("Profiler.startPreciseCoverage", { callCount: true });
    work();
    const { result } = await session.post("Profiler.takePreciseCoverage");
    return result
      .filter(({ url }) => /server[\\/]src/.test(url))
      .flatMap(({ functions }) => functions)
      .reduce((sum, { ranges }) => sum + ranges[0].count, 0);
  } finally {
    session.disconnect();
  }
}

function stepsToPlan(kind, count, make) {
  const { path, filesOf } = writers[kind];
  const files = filesOf(tasksOf(count, make));
  return stepsOf(() => {
    const [plan] = analysisIn(files, path).plans;
    assert.deepEqual([plan.list.kind, plan.tasks.length], [kind, count]);
    toOrchPlan(plan, { locator: path, createdAt: new Date(0) });
  });
}

describe("the work of planning", () => {
  it("is counted for every format that holds tasks", () => {
    const kinds = formats.filter(({ traits }) => !traits.isContext).map(({ kind }) => kind);
    assert.deepEqual(Object.keys(writers).sort(), kinds.sort());
  });

  for (const kind of Object.keys(writers))
    it(`grows with the number of tasks whose files share a name, in ${kind}`, async () => {
      const small = await stepsToPlan(kind, 100, withSharedName);
      const large = await stepsToPlan(kind, 400, withSharedName);
      assert.ok(large > 2 * small && large <= 5 * small, `${small} steps grew to ${large}`);
    });
});
