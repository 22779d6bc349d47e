import assert from "node:assert/strict";
import { noticeOf } from "../../../client/src/savedTasks/watch/notices";
import { faultsOf } from "../../../client/src/savedTasks/watch/toldFaults";
import { audit, codexSkill, codexTask, HOUR, NOW } from "../../support/audit/audit";

describe("the notification of a fault", () => {
  it("has its fact and its tasks, and none of the paths", async () => {
    const tasks = ["a", "b", "c", "d"].map((id) => codexTask(id, "Run $shared, then $other, and report."));
    const report = await audit({ files: Object.assign({}, ...tasks, codexSkill("other", "Run $shared.")) });
    assert.equal(
      noticeOf(report.findings[0], report),
      'Saved tasks "a", "b" and 2 more: No skill is named "shared", so the run goes on without it.',
    );
  });

  it("is given for an hourly task that has missed two days", async () => {
    const job = {
      id: "j",
      name: "Hourly",
      enabled: true,
      createdAtMs: NOW - 99 * HOUR,
      schedule: { kind: "cron", expr: "0 * * * *", tz: "UTC" },
      payload: { kind: "agentTurn", message: "Report." },
      state: { lastRunAtMs: NOW - 48 * HOUR, lastStatus: "ok" },
    };
    const files = { "~/.openclaw/cron/jobs.json": JSON.stringify({ jobs: [job] }), "~/.openclaw/workspace/a": "" };
    const report = await audit({ files });
    assert.match(noticeOf(faultsOf(report)[0], report), /^Saved task "Hourly": 47 hourly runs missed/);
  });
});
