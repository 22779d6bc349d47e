import assert from "node:assert/strict";
import { noticeOf } from "../../../client/src/savedTasks/watch/notices";
import { audit, codexSkill, codexTask } from "../../support/audit/audit";

describe("the notification of a fault", () => {
  it("has its fact and its tasks, and none of the paths", async () => {
    const tasks = ["a", "b", "c", "d"].map((id) => codexTask(id, "Run $shared, then $other, and report."));
    const report = await audit({ files: Object.assign({}, ...tasks, codexSkill("other", "Run $shared.")) });
    assert.equal(
      noticeOf(report.findings[0], report),
      'Saved tasks "a", "b" and 2 more: No skill is named "shared", so the run goes on without it.',
    );
  });
});
