import assert from "node:assert/strict";
import { applyRepair, examine, readTarget, reportOf } from "../../../server/src/audit";
import { runStrip } from "../../../server/src/audit/report/outline";
import { audit, claudeTask, codexTask, DAY, HOUR, memoryHost, NOW, withCrontab } from "../../support/audit/audit";

/** Nine in the morning, so many days before today. */
const nine = (daysAgo) => NOW - 3 * HOUR - daysAgo * DAY;
const overdue = ({ findings }) =>
  findings
    .filter(({ code }) => code === "run_overdue")
    .map(({ severity, message }) => `${severity}: ${message.split(".")[0]}`);

function codex(runs, { age = 100, ...fields } = {}) {
  const stamps = { created_at: NOW - age * DAY, updated_at: NOW - age * DAY };
  return {
    files: { ...codexTask("t", "Report.", { ...stamps, ...fields }), "~/.codex/sqlite/codex-dev.db": "" },
    tables: {
      automations: [{ id: "t", prompt: "Report.", next_run_at: nine(-5), last_run_at: null }],
      automation_runs: runs.map(([daysAgo, status = "ACCEPTED"]) => ({
        automation_id: "t",
        status,
        created_at: nine(daysAgo),
      })),
    },
  };
}

function openclaw(state, files = {}) {
  const schedule = { kind: "cron", expr: "0 9 * * *" };
  const job = { id: "j", createdAtMs: nine(60), schedule, payload: { message: "Report." }, state };
  return { files: { "~/.openclaw/cron/jobs.json": JSON.stringify({ jobs: [job] }), ...files } };
}

const systemd = (timer, service = "ActiveState=inactive\nResult=success") => ({
  programs: { claude() {}, systemctl: () => `ActiveState=active\n${timer}\n\n${service}\n` },
  files: {
    "~/.config/systemd/user/t.timer": "[Timer]\nOnCalendar=09:00\n",
    "~/.config/systemd/user/t.service": "[Service]\nExecStart=/usr/bin/claude -p Report.\n",
  },
});

const MONDAYS = { rrule: "FREQ=WEEKLY;BYDAY=MO;BYHOUR=9;BYMINUTE=0" };

describe("missed runs", () => {
  const stateFile = (state) => ({ "~/.openclaw/cron/jobs-state.json": JSON.stringify({ jobs: { j: { state } } }) });
  for (const [title, world, ...expected] of [
    [
      "a gap, though the next run moves on",
      codex([[44]], MONDAYS),
      "warning: 6 weekly runs missed since 3 December 2029",
    ],
    ["a task that never fired", codex([], { age: 5 }), "warning: 5 daily runs missed since 5 January"],
    ["a new task", codex([], { age: 0.05 })],
    ["a paused task", codex([[44]], { status: "PAUSED" })],
    ["a task that was resumed today", codex([[44]], { updated_at: NOW - HOUR })],
    ["one run that a laptop slept through", codex([[9]], MONDAYS)],
    ["a weekend with the laptop shut", codex([[2]]), "info: 2 daily runs missed since 8 January"],
    [
      "two days of an hourly task",
      codex([[1.875]], { rrule: "FREQ=HOURLY;BYMINUTE=0" }),
      "warning: 47 hourly runs missed since 7 January",
    ],
    [
      "a night of an hourly task",
      codex([[0.5]], { rrule: "FREQ=HOURLY;BYMINUTE=0" }),
      "info: 14 hourly runs missed since 8 January",
    ],
    ["a heartbeat, which waits for its conversation", codex([[44]], { kind: "heartbeat" })],
    [
      "a rule of every minute",
      codex([[90]], { rrule: "FREQ=MINUTELY" }),
      "warning: More than 50 runs missed since 11 October 2029",
    ],
    [
      "a running flag that is stale",
      openclaw({ runningAtMs: nine(5) }),
      "warning: The run that started on 2030-01-04 09:00, 5 days ago, is still marked as running, which can keep new runs from starting",
    ],
    ["a run that is still going", openclaw({ runningAtMs: nine(0), lastRunAtMs: nine(1) })],
    [
      "OpenClaw's state in a file of its own",
      openclaw({}, stateFile({ lastRunAtMs: nine(4) })),
      "warning: 4 daily runs missed since 6 January",
    ],
    ["that file, with a run today", openclaw({}, stateFile({ lastRunAtMs: nine(0) }))],
    ["that file, broken", openclaw({}, { "~/.openclaw/cron/jobs-state.json": "{" })],
    [
      "a one-shot that never fired",
      { files: claudeTask("t", "Report.", { cronExpression: undefined, createdAt: nine(9), fireAt: nine(8) }) },
      "warning: The run that was due on 2030-01-01 09:00, 8 days ago, has not started",
    ],
    [
      "a timer that has not fired since it started",
      systemd("ActiveEnterTimestamp=Fri 2030-01-04 12:00:00 UTC\nLastTriggerUSec="),
      "warning: 5 daily runs missed since 5 January",
    ],
    ["a timer after a restart", systemd("ActiveEnterTimestamp=Wed 2030-01-09 10:00:00 UTC\nLastTriggerUSec=")],
    ["a cron job, which leaves no record", withCrontab("0 9 * * * claude -p Report.")],
    [
      "a cron job whose log is old",
      withCrontab("0 9 * * * claude -p Report. >> log", { "~/log": { text: "", modifiedAt: nine(6) } }),
      "info: 6 daily runs missed since 4 January",
    ],
  ])
    it(title, async () => {
      const report = await audit(world);
      assert.deepEqual([report.tasks.length, overdue(report)], [1, expected]);
    });

  it("outlast a repair and its undoing, after which no old run counts for the prompt", async () => {
    const host = memoryHost(codex([[6]]));
    const request = { workspaces: [], task: "t" };
    for (const text of ["Report twice.", "Report."]) {
      await applyRepair(host, request, await readTarget(host, request), text);
      const report = reportOf(await examine(host.machine(), request));
      assert.deepEqual(overdue(report), ["warning: 6 daily runs missed since 4 January"]);
      assert.equal(report.tasks[0].claims.ran, "unknown");
    }
  });

  it("outlast an edit in OpenClaw, but not a resumption", async () => {
    const editedNow = (scheduleActivatedAtMs) => {
      const j = { updatedAtMs: NOW, state: { lastRunAtMs: nine(4), scheduleActivatedAtMs } };
      return audit(openclaw({}, { "~/.openclaw/cron/jobs-state.json": JSON.stringify({ jobs: { j } }) }));
    };
    assert.deepEqual(overdue(await editedNow(nine(30))), ["warning: 4 daily runs missed since 6 January"]);
    assert.deepEqual(overdue(await editedNow(NOW)), []);
  });

  it("are shown in a strip between the runs that were seen", async () => {
    const { task } = await audit(codex([[20], [7], [6, "FAILED"], [3, "ARCHIVED"], [2]]));
    assert.equal(runStrip(task), "○○✓✗○○•✓○○ (6 missed, 2 succeeded, 1 failed, 1 fired)");
    assert.deepEqual(task.recentRuns.at(-1), { at: "2030-01-09T09:00:00.000Z", outcome: "missed" });
  });

  it("do not make a task expired while it still fires", async () => {
    const task = { id: "t", cron: "0 * * * *", prompt: "Report.", recurring: true, createdAt: nine(20) };
    const audited = async (lastFiredAt) => {
      const files = { "~/.claude/scheduled_tasks.json": JSON.stringify({ tasks: [{ ...task, lastFiredAt }] }) };
      return (await audit({ files }, { workspaces: ["/home/me"] })).tasks.length;
    };
    assert.deepEqual([await audited(nine(0)), await audited(nine(14))], [1, 0]);
  });
});

describe("an OpenClaw run that ended well", () => {
  const undelivered = { lastDeliveryStatus: "not-delivered" };
  for (const [title, delivery, ran, ...codes] of [
    ["and was delivered", { lastDeliveryStatus: "delivered" }, "yes"],
    ["but could not be delivered", { ...undelivered, lastDeliveryError: "chat not found" }, "no", "run_failed"],
    ["with nothing to say", { ...undelivered, deliverySuppressionReason: "silent" }, "yes"],
    ["with no message, and no reason", undelivered, "unknown"],
  ])
    it(title, async () => {
      const { task, findings } = await audit(openclaw({ lastRunAtMs: nine(0), lastStatus: "ok", ...delivery }));
      assert.deepEqual([task.claims.ran, ...findings.map(({ code }) => code)], [ran, ...codes]);
    });

  it("counts as failed in the log too, if its message was lost", async () => {
    const entry = { runAtMs: nine(1), status: "ok", deliveryStatus: "not-delivered", deliveryError: "blocked" };
    const log = { "~/.openclaw/cron/runs/j.jsonl": JSON.stringify(entry) };
    const { task } = await audit(openclaw({ lastRunAtMs: nine(0), lastStatus: "ok" }, log));
    assert.equal(runStrip(task), "✗✓ (1 failed, 1 succeeded)");
  });
});
