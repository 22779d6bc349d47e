import assert from "node:assert/strict";
import { withReport } from "../../../client/src/savedTasks/watch/toldFaults";
import { audit, codexTask, DAY, NOW } from "../../support/audit/audit";

const BROKEN = codexTask("t", "Run $gone and report.");

/** The codes that are remembered after each of these worlds has been audited in turn. */
async function toldAfter(...worlds) {
  let told = {};
  for (const world of worlds) told = withReport(told, await audit(world));
  return Object.keys(told).map((id) => id.split(":")[0]);
}

describe("the faults that the person has been told of", () => {
  it("are warnings and errors, and no hints", async () => {
    const files = { ...BROKEN, ...codexTask("u", "Use TodoWrite to report.") };
    assert.deepEqual(await toldAfter({ files }), ["skill_missing"]);
  });

  it("lose one that is mended", async () =>
    assert.deepEqual(await toldAfter({ files: BROKEN }, { files: codexTask("t", "Report.") }), []));

  it("keep one whose task cannot be read for a while", async () => {
    const files = { "~/.codex/automations/t/automation.toml": "prompt = " };
    assert.deepEqual(await toldAfter({ files: BROKEN }, { files }), ["skill_missing", "task_unreadable"]);
  });

  it("keep one whose task is out of sight, for 30 days", async () => {
    assert.deepEqual(await toldAfter({ files: BROKEN }, { files: {}, now: NOW + 29 * DAY }), ["skill_missing"]);
    assert.deepEqual(await toldAfter({ files: BROKEN }, { files: {}, now: NOW + 30 * DAY }), []);
  });
});
