import assert from "node:assert/strict";
import {
  audit,
  automation,
  CLAUDE_REGISTRY,
  claudeTask,
  codexSkill,
  codexTask,
  DAY,
  expectMarks,
  HOUR,
  NOW,
  skill,
} from "../../support/audit/audit";

const FILE = "~/.codex/automations/t/automation.toml";
const ids = (items) => items.map(({ id }) => id);
const codex = (fields, prompt = "Report.") => ({ files: codexTask("t", prompt, fields) });
const written = (text) => ({ files: { ...codexTask("t", ""), [FILE]: `id = "t"\nrrule = "FREQ=DAILY"\n${text}` } });

describe("Codex automations", () => {
  expectMarks([
    ["bad TOML", written('prompt = "Say "hi""'), "task_unreadable «h»"],
    [
      "a byte-order mark",
      { files: { [FILE]: `\uFEFF${automation({ prompt: "Report." })}` } },
      "task_unreadable «\uFEFF»",
    ],
    [
      "unknown keys, and none of the optional ones",
      written('prompt = "Report."\ntarget = { type = "projectless" }\n[__proto__]\nx = 1'),
    ],
    ["an empty prompt", codex({}, " "), "prompt_missing « »"],
    [
      "a place after escapes",
      written('prompt = "\\u00e9\\U0001F600 \\"a\\" b\\\\c.\\nRun $gone."'),
      "skill_missing «$gone»",
    ],
    [
      "a place in a multi-line string",
      written('prompt = """\r\nLook \\\r\n   around.\r\nRun $gone."""'),
      "skill_missing «$gone»",
    ],
    ["a place in a literal string", written("prompt = '''\nC:\\new.\nRun $gone.'''"), "skill_missing «$gone»"],
    ["a folder that is gone", codex({ cwds: ["~/shop", "~/moved"] }), 'destination_missing «"~/moved"»'],
    [
      "and its skills with it",
      codex({ cwds: ["~/moved"] }, "Run $local."),
      'destination_missing «"~/moved"»',
      "info skill_missing «$local»",
    ],
    ...[
      "FREQ=SOMETIMES",
      "FREQ=DAILY;BYHOUR=25",
      "FREQ=WEEKLY;BYDAY=MON",
      "FREQ=DAILY;UNTIL=20250101T000000Z",
      "FREQ=DAILY;BYMONTH=2;BYMONTHDAY=30",
      "0 9 * * *",
      "FREQ=DAILY;BYHOUR=9;BYHOUR=14",
      "RRULE:FREQ=DAILY RRULE:FREQ=WEEKLY",
      "FREQ=DAILY EXRULE:FREQ=WEEKLY",
    ].map((rrule) => [rrule, codex({ rrule }), `schedule_invalid «"${rrule}"»`]),
    ...[
      "RRULE:FREQ=HOURLY;INTERVAL=6",
      "FREQ=MINUTELY;BYDAY=TU;BYHOUR=9",
      "FREQ=DAILY;COUNT=9000",
      "FREQ=WEEKLY;INTERVAL=2;BYDAY=MO;BYHOUR=9;UNTIL=20400101",
      "FREQ=MONTHLY;BYDAY=MO,TU,WE,TH,FR;BYSETPOS=-1;BYHOUR=17",
      "DTSTART;TZID=Asia/Tokyo:20250101T090000\nRRULE:FREQ=MONTHLY;BYDAY=-1FR",
      "freq=yearly;bymonth=2;bymonthday=29;",
    ].map((rrule) => [rrule, codex({ rrule })]),
  ]);

  it("gives the schedule in words, with its next runs in the machine's zone", async () => {
    const { task } = await audit({
      ...codex({ rrule: "FREQ=WEEKLY;BYDAY=MO,TH;BYHOUR=9;BYMINUTE=5" }),
      timeZone: "Europe/Berlin",
    });
    assert.deepEqual(
      [task.schedule.words, ...task.schedule.nextRuns.slice(0, 2)],
      ["on Mon and Thu at 09:05", "2030-01-10T08:05:00.000Z", "2030-01-14T08:05:00.000Z"],
    );
  });

  it("drops no line of a schedule", async () => {
    const read = (...lines) => audit(codex({ rrule: lines.join("\n") }));
    const days = ({ task }) => task.schedule.nextRuns.map((time) => time.slice(5, 13));
    const two = await read("RRULE:FREQ=WEEKLY;BYDAY=MO;BYHOUR=9", "RRULE:FREQ=WEEKLY;BYDAY=TH;BYHOUR=14");
    assert.deepEqual(days(two), ["01-10T14", "01-14T09", "01-17T14"]);
    assert.match(`${two.findings[0].severity}: ${two.findings[0].message}`, /^warning: The schedule has 2 rules/);
    const dates = await read("RRULE:FREQ=DAILY;BYHOUR=9", "EXDATE:20300110T090000Z", "RDATE:20300111T150000Z");
    assert.deepEqual([days(dates), dates.marks], [["01-11T09", "01-11T15", "01-12T09"], []]);
  });

  it("audits paused tasks, and excludes what no scheduler will run", async () => {
    const files = {
      ...codexTask("paused", "Run $gone.", { status: "PAUSED" }),
      ...codexTask("deleted", "x", { status: "DELETED" }),
      ...codexTask("once", "x", { rrule: "FREQ=DAILY;COUNT=1" }),
      "~/.codex/automations/paused.bak/automation.toml": automation({ id: "paused" }),
      "~/.codex/automations/_archive/old/automation.toml": "",
      "~/shop/.codex/automations/example/automation.toml": "",
      "~/shop/.github/workflows/nightly.yml": "on:\n  schedule: []\nsteps:\n  - uses: openai/codex-action@v1",
      "~/shop/.github/workflows/ci.yml": "on:\n  schedule: []",
    };
    const { tasks, excluded, marks } = await audit({ files }, { workspaces: ["/home/me/shop"] });
    assert.deepEqual([ids(tasks), tasks[0].state, marks], [["paused"], "paused", ["skill_missing «$gone»"]]);
    assert.deepEqual(ids(excluded), ["example", "old", "deleted", "once", "paused.bak", "nightly.yml"]);
  });

  it("honours CODEX_HOME, and Windows paths", async () => {
    const files = {
      "D:\\codex\\automations\\t\\automation.toml": automation({
        prompt: "Run [$a](D:\\codex\\skills\\a\\SKILL.md). Read docs\\plan.md.",
        cwds: ["~\\shop"],
      }),
      "D:\\codex\\skills\\a\\SKILL.md": skill("a"),
      "~\\shop\\docs\\plan.md": "",
    };
    const { task, marks } = await audit({ files, platform: "win32", env: { CODEX_HOME: "D:\\codex" } });
    assert.deepEqual(
      [marks, task.destinations, task.skills[0].path, task.resources],
      [[], ["C:\\Users\\me\\shop"], "D:\\codex\\skills\\a\\SKILL.md", ["C:\\Users\\me\\shop\\docs\\plan.md"]],
    );
  });

  it("bounds the audit to the tasks that are named, and refuses a name that is none", async () => {
    const files = { ...codexTask("triage", "Report."), ...codexTask("__proto__", "Run $gone.") };
    assert.deepEqual((await audit({ files }, { tasks: ["triage"] })).marks, []);
    assert.deepEqual((await audit({ files }, { tasks: ["codex:__proto__"] })).findings[0].tasks, ["__proto__"]);
    await assert.rejects(audit({ files }, { tasks: ["traige"] }), /Did you mean "triage"/);
  });
});

describe("the Codex app's database", () => {
  const tomorrow = Date.parse("2030-01-10T09:00:00Z");
  const app = (row, runs = [], fields = {}, timeZone = "UTC") => ({
    timeZone,
    files: {
      ...codexTask("t", "Report.", { updated_at: NOW - 5 * DAY, ...fields }),
      "~/.codex/sqlite/codex-dev.db": "",
    },
    tables: {
      automations: [{ id: "t", prompt: "Report.", next_run_at: tomorrow, ...row }],
      automation_runs: runs.map(([status, days, inbox_summary]) => ({
        automation_id: "t",
        status,
        created_at: NOW - days * DAY,
        inbox_summary,
      })),
    },
  });
  const RULE = '«"FREQ=DAILY;BYHOUR=9;BYMINUTE=0"»';
  expectMarks([
    ["another prompt", app({ prompt: "Older." }), "owner_mismatch «Report.»"],
    ["the same rule in other words", app({ rrule: "RRULE:BYHOUR=9;FREQ=DAILY;BYMINUTE=0", status: "ACTIVE" })],
    ["a rule that fires in UTC", app({}, [], {}, "America/Chicago"), `timezone_drift ${RULE}`],
    [
      "a rule that fires in local time, a little late",
      app({ next_run_at: tomorrow + 6 * HOUR + 90_000 }, [], {}, "America/Chicago"),
    ],
    ["a run that is overdue", app({ next_run_at: tomorrow - 3 * DAY }), `run_overdue ${RULE}`],
    ["a paused task is never overdue", app({ next_run_at: tomorrow - 3 * DAY }, [], { status: "PAUSED" })],
    ["a failed run", app({}, [["FAILED", 1]]), 'run_failed «"t"»'],
    ["a failed run before an edit", app({}, [["FAILED", 1]], { updated_at: NOW - HOUR }), 'info run_failed «"t"»'],
    [
      "a failure, then a success",
      app({}, [
        ["FAILED", 2],
        ["PENDING_REVIEW", 1],
      ]),
    ],
  ]);

  for (const [title, world, ran] of [
    [
      "a finished run",
      app({}, [
        ["PENDING_REVIEW", 1],
        ["RUNNING", 0],
      ]),
      "yes",
    ],
    ["an archived run with a result", app({}, [["ARCHIVED", 1, "Nothing new"]]), "yes"],
    ["a quiet run", app({}, [["ARCHIVED", 1]]), "unknown"],
    ["a last-fired time", app({ last_run_at: NOW - DAY }), "unknown"],
    ["a run older than the last edit", app({}, [["PENDING_REVIEW", 6]]), "unknown"],
    ["a run of the database's other prompt", app({ prompt: "Older." }, [["PENDING_REVIEW", 1]]), "unknown"],
    ["a failed run", app({}, [["FAILED", 1]]), "no"],
  ])
    it(`ran is ${ran} after ${title}`, async () => assert.equal((await audit(world)).task.claims.ran, ran));

  it("routes an incident to operations, and doubts a task that only the database holds", async () => {
    assert.equal((await audit(app({}, [["FAILED", 1]]))).findings[0].sourceOwner, "operations");
    const { tasks, findings } = await audit(app({ id: "lost", rrule: "FREQ=DAILY", cwds: '["/home/me/shop"]' }));
    assert.deepEqual(
      [tasks[1].claims.saved, tasks[1].destinations, findings.map(({ code }) => code)],
      ["unknown", ["/home/me/shop"], ["owner_mismatch", "owner_mismatch"]],
    );
  });
});

describe("Claude's tasks", () => {
  const lost = claudeTask("t", "");
  delete lost["~/.claude/scheduled-tasks/t/SKILL.md"];
  const firedAgo = (days) => ({
    files: claudeTask("t", "Report.", { lastRunAt: new Date(NOW - days * DAY).toISOString() }),
  });
  expectMarks([
    ["a prompt that is gone", { files: lost }, 'prompt_missing «"t"»'],
    ["a bad registry", { files: { ...lost, [CLAUDE_REGISTRY]: '{"scheduledTasks": [,]}' } }, "task_unreadable «,»"],
    [
      "a bad expression",
      { files: claudeTask("t", "Report.", { cronExpression: "61 9 * * *" }) },
      'schedule_invalid «"61 9 * * *"»',
    ],
    ["a manual task", { files: claudeTask("t", "Report.", { cronExpression: undefined }) }],
    [
      "on macOS",
      {
        platform: "darwin",
        files: claudeTask(
          "t",
          "Report.",
          {},
          "~/Library/Application Support/Claude/claude-code-sessions/a/b/scheduled-tasks.json",
        ),
      },
    ],
    [
      "on Windows",
      {
        platform: "win32",
        env: { APPDATA: "D:\\data" },
        files: claudeTask("t", "Report.", {}, "D:/data/Claude/claude-code-sessions/a/b/scheduled-tasks.json"),
      },
    ],
    ["one that fired lately", firedAgo(0.1)],
    ["one that has not", firedAgo(9), 'run_overdue «"0 9 * * *"»'],
  ]);

  it("cannot see the skills of a Cowork task", async () => {
    const { marks, task } = await audit({
      files: claudeTask("t", "Run /note.", {}, CLAUDE_REGISTRY.replace("claude-code", "local-agent-mode")),
    });
    assert.deepEqual([marks, task.claims], [[], { saved: "yes", available: "unknown", ran: "unknown" }]);
  });

  it("excludes unheld prompts, spent one-shots and expired project tasks", async () => {
    const tasks = [
      {
        id: "live",
        cron: "*/5 * * * *",
        prompt: 'Report "é", as we discussed.\nRun /gone.',
        recurring: true,
        createdAt: NOW - DAY,
      },
      { id: "expired", cron: "0 9 * * *", prompt: "x", recurring: true, createdAt: NOW - 8 * DAY },
      { id: "fired", cron: "0 9 8 1 *", prompt: "x", createdAt: NOW - 2 * DAY, lastFiredAt: NOW - DAY },
    ];
    const files = {
      ...claudeTask("unheld", "x"),
      ...claudeTask("spent", "x", { cronExpression: undefined, fireAt: NOW - DAY }),
      "~/shop/.claude/scheduled_tasks.json": JSON.stringify({ tasks }),
    };
    const report = await audit({ files }, { workspaces: ["/home/me/shop"] });
    assert.deepEqual(
      [ids(report.tasks), ids(report.excluded), report.marks],
      [["live"], ["spent", "unheld", "expired", "fired"], ["skill_missing «/gone»"]],
    );
  });
});

describe("OpenClaw", () => {
  it("takes a kind of schedule in any letter case, and says so if a kind gives no times", async () => {
    const read = async (kind) => {
      const jobs = [{ id: "j", schedule: { kind, expr: "0 9 * * *" }, payload: { message: "Report." } }];
      const { task, evidenceLimits } = await audit({
        files: { "~/.openclaw/cron/jobs.json": JSON.stringify({ jobs }) },
      });
      return [task.schedule.nextRuns.length, evidenceLimits.some((limit) => limit.includes("gives no times"))];
    };
    assert.deepEqual(
      [await read(" CRON"), await read("stream")],
      [
        [3, false],
        [0, true],
      ],
    );
  });

  const job = {
    id: "j",
    enabled: true,
    sessionTarget: "isolated",
    schedule: { kind: "cron", expr: "0 7 * * *", tz: "Asia/Tokyo" },
    payload: { kind: "agentTurn", message: "Use $release_notes." },
  };
  const files = {
    "~/.openclaw/openclaw.json": "{ agents: { defaults: { workspace: '~/claw' } }, // mine\n }",
    "~/claw/skills/notes/SKILL.md": skill("release-notes"),
  };
  const listing = (...jobs) => JSON.stringify({ jobs });

  it("is asked for its jobs and their last results", async () => {
    const ran = {
      ...job,
      updatedAtMs: NOW - HOUR + 5000,
      state: { lastRunAtMs: NOW - HOUR, lastDurationMs: 5000, lastRunStatus: "ok" },
    };
    const { task, excluded } = await audit({
      files,
      programs: { openclaw: () => `[plugins] ready\n${listing(ran, { id: "c", payload: { kind: "command" } })}` },
    });
    assert.deepEqual(
      [task.claims, task.skills.length, task.schedule.nextRuns[0], ids(excluded)],
      [{ saved: "yes", available: "yes", ran: "yes" }, 1, "2030-01-09T22:00:00.000Z", ["c"]],
    );
  });

  it("is an evidence limit when it does not answer, and the others still report", async () => {
    const openclaw = () => assert.fail("Gateway not reachable");
    const { tasks, evidenceLimits } = await audit({
      files: { ...files, ...codexTask("t", "Run $a."), ...codexSkill("a") },
      programs: { openclaw },
    });
    assert.deepEqual(ids(tasks), ["t"]);
    assert.match(evidenceLimits.join(), /its jobs were not seen: Gateway not reachable/);
  });

  it("is read from the file of older versions, which is never written", async () => {
    const { task } = await audit({ files: { ...files, "~/.openclaw/cron/jobs.json": listing(job) } });
    assert.match(task.notRepairable, /only `openclaw cron edit`/);
  });
});

describe("a draft", () => {
  it("is checked as the scheduler that it names would run it", async () => {
    const files = {
      "~/shop/d.md": "---\nscheduler: claude\nschedule: 0 9 * * 1\n---\nRun /gone on the last 24 hours.",
      ...codexTask("t", "Run $gone."),
    };
    const { marks, task } = await audit({ files }, { workspaces: ["/home/me/shop"], drafts: ["/home/me/shop/d.md"] });
    assert.deepEqual(
      [marks, task.claims.saved],
      [["schedule_mismatch «last 24 hours»", "skill_missing «/gone»"], "no"],
    );
  });
});
