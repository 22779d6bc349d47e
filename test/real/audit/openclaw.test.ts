// Generated jobs, judged by the audit and by OpenClaw's own gateway.
import assert from "node:assert/strict";
import fc from "fast-check";
import { onPath } from "../../../scripts/programs.mjs";
import { audit } from "../../support/audit/audit";
import { samples } from "../../support/audit/generated";
import { AWKWARD } from "../../support/audit/homes";
import { startGateway } from "../../support/audit/openclaw";
import { needing } from "../../support/requirements";
import { folderWith } from "../../support/scratch";

const schedule = fc.record({
  kind: fc.constant("cron"),
  expr: fc
    .tuple(
      fc.constantFrom("0", "30", "*/20", "5/15", "10-40/10", "0 15"),
      fc.constantFrom("9", "*/6", "8-17", "23,1", "0", "24"),
      fc.constantFrom("*", "*", "1", "*/2", "L", "13"),
      fc.constantFrom("*", "*", "feb", "3-5"),
      fc.constantFrom("*", "*", "1-5", "SUN", "7", "5#2"),
    )
    .map((fields) => fields.join(" ")),
  tz: fc.constantFrom("UTC", "Asia/Kolkata", "America/New_York", "Australia/Sydney"),
  staggerMs: fc.constant(0),
});

const jobWith = (fields) => ({
  sessionTarget: "isolated",
  wakeMode: "now",
  delivery: { mode: "none" },
  payload: { kind: "agentTurn", message: "Use $gone." },
  ...fields,
});

const isAvailable = { Linux: process.platform === "linux", micromamba: onPath("micromamba") };

needing(isAvailable).describe("the real OpenClaw", function () {
  this.timeout(900_000);
  let gateway;
  const add = (job) =>
    gateway.openclaw("gateway", "call", "cron.add", "--json", "--timeout=120000", `--params=${JSON.stringify(job)}`);

  before(async () => {
    gateway = await startGateway(
      folderWith({ "new.md": `-${AWKWARD}\nUse $weather.\n`, ".openclaw/workspace/AGENTS.md": "" }),
    );
    await gateway.ready;
  });
  after(() => gateway?.stop());

  it("takes the same rules, and gives the same next run", async () => {
    const outcomes = new Set();
    for (const generated of samples(schedule, 12)) {
      const job = jobWith({ name: "generated", schedule: generated });
      const { status, stdout, stderr } = add(job);
      const { state, createdAtMs } = status === 0 ? JSON.parse(stdout) : { state: {}, createdAtMs: Date.now() };
      // The audit gets the job without the gateway's state, so that it must work the run out for itself.
      const files = { "~/.openclaw/cron/jobs.json": JSON.stringify({ jobs: [job] }) };
      const { task } = await audit({ files, now: createdAtMs });
      const theirs = state.nextRunAtMs && new Date(state.nextRunAtMs).toISOString();
      assert.equal(task.schedule.nextRuns[0], theirs, `${JSON.stringify(generated)}\n${stdout}${stderr}`);
      outcomes.add(status === 0);
    }
    assert.equal(outcomes.size, 2);
  });

  it("is audited and repaired through its gateway", () => {
    const audited = () => JSON.parse(gateway.orchplan("audit", "brief", "--format", "json").stdout);
    assert.equal(
      add(jobWith({ name: "brief", schedule: { kind: "cron", expr: "0 7 * * *", tz: "Asia/Tokyo" } })).status,
      0,
    );
    assert.deepEqual(
      audited().findings.map(({ code }) => code),
      ["skill_missing"],
    );

    const { status, stderr } = gateway.orchplan("repair", "brief", "--prompt-file", "new.md", "--apply");
    assert.equal(status, 0, stderr);
    const [{ prompt, skills, schedule }] = audited().tasks;
    assert.deepEqual(
      [prompt, skills[0].name, schedule.timeZone],
      [`-${AWKWARD}\nUse $weather.`, "weather", "Asia/Tokyo"],
    );
  });
});
