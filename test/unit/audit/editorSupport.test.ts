// What an editor needs of an audit, beyond the report's text.
import assert from "node:assert/strict";
import {
  assertHasPrompt,
  chainPageOf,
  checkFile,
  examine,
  faultsAsText,
  readTarget,
  recordInputs,
  reportOf,
} from "../../../server/src/audit";
import {
  audit,
  automation,
  claudeTask,
  codexSkill,
  codexTask,
  DAY,
  memoryHost,
  NOW,
  withCrontab,
} from "../../support/audit/audit";

const FILE = "~/.codex/automations/t/automation.toml";
const ids = async (world) => (await audit(world)).findings.map(({ id }) => id);

describe("a skill that was deleted", () => {
  const files = {
    ...codexTask("one", "Run $gone, then $a."),
    ...codexTask("two", "Run $b."),
    ...codexSkill("a", "Run $gone."),
    ...codexSkill("b", "Run $gone."),
  };

  it("is one finding, with every task that it breaks and every place that names it", async () => {
    const { findings } = await audit({ files });
    assert.deepEqual(
      findings.map(({ tasks, places }) => [tasks, places.map(({ skill, action }) => `${skill ?? "prompt"} ${action}`)]),
      [
        [
          ["one", "two"],
          ["prompt repair", "a route", "b route"],
        ],
      ],
    );
  });

  it("has a card that opens its finding, as has a task whose folder is gone", async () => {
    const machine = memoryHost({ files: { ...files, ...codexTask("t", "Report.", { cwds: ["/moved"] }) } }).machine();
    const examination = await examine(machine, { workspaces: [] });
    const report = reportOf(examination);
    const opened = chainPageOf(examination, report).targets.flatMap(({ finding }) => report.findings[finding] ?? []);
    assert.deepEqual(
      opened.map(({ code }) => code),
      ["destination_missing", "skill_missing"],
    );
  });
});

describe("a finding's id", () => {
  it("stays when its line moves", async () => {
    const entry = "0 9 * * * cd /gone && claude -p 'Run /lost, as we discussed.'";
    const before = await ids(withCrontab(entry));
    assert.equal(new Set(before).size, 3);
    assert.deepEqual(await ids(withCrontab(`# A note.\n${entry}`)), before);
  });

  it("stays while more runs are missed", async () => {
    const files = claudeTask("t", "Report.", { lastRunAt: NOW - 9 * DAY });
    const before = await ids({ files });
    assert.deepEqual([before.length, await ids({ files, now: NOW + 5 * DAY })], [1, before]);
  });

  it("differs between tasks, and between equal words in one prompt", async () => {
    const prompt = "Report, as we discussed. Then stop, as we discussed.";
    const found = await ids({ files: { ...codexTask("a", prompt), ...codexTask("b", prompt) } });
    assert.ok(found.length >= 2);
    assert.equal(new Set(found).size, found.length);
  });
});

describe("a prompt that is opened", () => {
  const open = (entry) => readTarget(memoryHost({ files: { [FILE]: entry } }), { workspaces: [], task: "t" });

  it("is known to be read-only before any review", async () =>
    assert.match((await open({ text: automation({ prompt: "Report." }), readOnly: true })).repair, /it is read-only/));

  it("is refused with the place of the fault if its TOML is broken", async () => {
    const { task } = await open('id = "t"\nprompt = "Say "hi""');
    assert.throws(() => assertHasPrompt(task), /not valid TOML.*automation\.toml:2$/);
  });
});

describe("a draft's scheduler", () => {
  const check = async (line) => {
    const source = { file: "/home/me/d.md", text: `---\n${line}\nschedule: * * * * * # often\n---\nRun $gone.` };
    return (await checkFile(memoryHost().machine(), [], source, "draft")).problems.map(({ code }) => code);
  };
  for (const [line, ...codes] of [
    ['scheduler: "codex"', "skill_missing"],
    ["scheduler: 'Codex' # the app", "skill_missing"],
    ["scheduler: codex # the app", "skill_missing"],
    ["scheduler: codx", "task_unreadable", "skill_missing"],
    ["scheduler: cosine"],
    ["# scheduler: codex"],
  ])
    it(line, async () => assert.deepEqual(await check(line), codes));
});

describe("the inputs of an audit", () => {
  it("are the files that it read, the folders that it listed, and the first missing part of a path", async () => {
    const files = { ...codexTask("t", "Run $a. Read docs/plan.md."), ...codexSkill("a") };
    const { machine, inputs } = recordInputs(memoryHost({ files }).machine(), []);
    await examine(machine, { workspaces: [] });
    const { read, listed, lookedFor, watch } = inputs();
    assert.deepEqual(read, ["/home/me/.codex/automations/t/automation.toml", "/home/me/.codex/skills/a/SKILL.md"]);
    assert.ok(listed.includes("/home/me/.codex/automations") && lookedFor.includes("/home/me/shop/docs"));
    const isWatched = (path) =>
      watch.some(({ folder, recursive }) => new RegExp(`^${folder}/${recursive ? "." : "[^/]"}+$`).test(path));
    assert.deepEqual(
      [...read, ...lookedFor].filter((path) => !isWatched(path)),
      [],
    );
  });
});

describe("the quiet report", () => {
  it("has warnings and errors alone, and is empty without them", async () => {
    const hinted = await audit({ files: codexTask("t", "Use TodoWrite to report.") });
    assert.deepEqual([hinted.findings.length, faultsAsText(hinted)], [1, ""]);
    assert.match(
      faultsAsText(await audit({ files: codexTask("t", "Run $gone.") })),
      /^codex:t: warning skill_missing at ~\/\.codex\S+\n {2}No skill is named "gone"[^\n]+$/,
    );
  });
});
