import assert from "node:assert/strict";
import fc from "fast-check";
import { applyRepair, readTarget } from "../../../server/src/audit/repair";
import { claudeTask, codexSkill, codexTask, memoryHost, NOW, skill, withCrontab } from "../../support/audit/audit";

const FILE = "~/.codex/automations/t/automation.toml";
const workspaces = ["/home/me/shop"];

async function repair(world, task, text, skill?) {
  const host = memoryHost(world);
  const request = { workspaces, task, skill };
  const result = await applyRepair(host, request, await readTarget(host, request), text);
  return { ...result, textOf: host.textOf };
}

const pieces = [
  '"',
  '"""',
  "'",
  "'''",
  "\\",
  "\\n",
  "%",
  "$&",
  "`",
  " ",
  "\t",
  "é",
  "日本語",
  "😀",
  "\u007f",
  "#",
  "x",
];
const awkward = (...more) =>
  fc.array(fc.constantFrom(...pieces, ...more), { maxLength: 12 }).map((parts) => `a${parts.join("")}`.trimEnd());
const always = (texts, test) => fc.assert(fc.asyncProperty(texts, test), { seed: 5, numRuns: 60 });

describe("a repair", () => {
  for (const old of ['"Old."', "'Old.'", '"""\nOld.\n"""', "'''\nOld.\n'''"])
    for (const ending of ["\n", "\r\n"])
      it(`changes only the prompt and the stamp of ${JSON.stringify(old + ending)}`, () =>
        always(awkward("\n"), async (text) => {
          const head = '# mine\nid = "t"\nprompt  =  '.replaceAll("\n", ending);
          const tail = (stamp) =>
            `  # why\nstatus = "PAUSED"\nrrule = "FREQ=DAILY"\nupdated_at = ${stamp}\n[extra]\nprompt = "x"\n`.replaceAll(
              "\n",
              ending,
            );
          const { after, textOf } = await repair(
            { files: { [FILE]: head + old.replaceAll("\n", ending) + tail(1) } },
            "t",
            text,
          );
          assert.equal(after.text.replaceAll("\r\n", "\n"), text);
          assert.ok(textOf(FILE).startsWith(head) && textOf(FILE).endsWith(tail(NOW)));
        }));

  it("changes only the prompt's word in a crontab", () =>
    always(awkward(), async (text) => {
      const world = withCrontab('# mine\n0 9 * * * codex exec "Old." >> log # why\n@daily backup');
      assert.equal((await repair(world, "cron-2", text)).after.text, text);
      assert.match(world.state.table, /^# mine\n0 9 \* \* \* codex exec '.*' >> log # why\n@daily backup\n$/);
    }));

  it("changes only the body of Claude's file, or the string in a project's", async () => {
    const desktop = await repair({ files: claudeTask("t", "Old.") }, "t", "New.\n");
    assert.equal(desktop.textOf("~/.claude/scheduled-tasks/t/SKILL.md"), skill("t", "New."));
    const json = (prompt) => `{ "tasks": [ {"id":"p", "cron":"* * * * *",\n"prompt": ${prompt}, "x": 1.0 } ] }`;
    const project = await repair(
      { files: { "~/shop/.claude/scheduled_tasks.json": json('"Old."') } },
      "p",
      'Say "new".',
    );
    assert.equal(project.textOf("~/shop/.claude/scheduled_tasks.json"), json('"Say \\"new\\"."'));
  });

  it("writes a job's prompt file, and leaves the table alone", async () => {
    const { textOf } = await repair(
      withCrontab('0 9 * * * codex exec "$(cat p.md)"', { "~/p.md": "Old.\r\n" }),
      "cron-1",
      "One.\nTwo.\n",
    );
    assert.equal(textOf("~/p.md"), "One.\r\nTwo.\r\n");
  });

  it("resolves the skills again, and knows no more than it saw", async () => {
    const files = { ...codexTask("t", "Run $gone."), ...codexSkill("a"), "~/.codex/sqlite/codex-dev.db": "" };
    const verdicts = async (tables) =>
      Object.values((await repair({ files, tables }, "t", "Run $a.")).examined.claims).map(({ answer }) => answer);
    assert.deepEqual(await verdicts({}), ["yes", "yes", "unknown"]);
    assert.deepEqual(await verdicts({ automations: [{ id: "t", prompt: "Run $gone." }] }), [
      "unknown",
      "yes",
      "unknown",
    ]);
  });

  for (const [change, files] of [
    ["prompt", codexTask("t", "Theirs.")],
    ["schedule", codexTask("t", "Old.", { rrule: "FREQ=HOURLY" })],
  ])
    it(`is refused if the ${change} changed since the read`, async () => {
      const host = memoryHost({ files: codexTask("t", "Old.") });
      const request = { workspaces, task: "t" };
      const seen = await readTarget(host, request);
      host.put(FILE, files[FILE]);
      await assert.rejects(applyRepair(host, request, seen, "Mine."), /changed since it was read/);
      assert.equal(host.textOf(FILE), files[FILE]);
    });

  it("notices an owner that does not keep what it was told", async () => {
    const jobs = [{ id: "j", schedule: { kind: "every", everyMs: 1000 }, payload: { message: "Old." } }];
    const world = { files: { "~/.openclaw/x": "" }, programs: { openclaw: () => JSON.stringify({ jobs }) } };
    await assert.rejects(repair(world, "j", "New."), /now gives back another text/);
  });

  const dedicated = {
    ...codexTask("t", "Run $a."),
    ...codexSkill("a"),
    "~/.orchplan.json": '{"audit":{"dedicatedSkills":{"t":["a"]}}}',
  };

  it("replaces a dedicated skill", async () => {
    const { textOf, examined } = await repair({ files: dedicated }, "t", skill("a", "Run $gone."), "a");
    assert.deepEqual(
      [textOf("~/.codex/skills/a/SKILL.md"), examined.claims.available.answer],
      [skill("a", "Run $gone."), "no"],
    );
  });

  for (const [reason, world, task, text, name] of [
    [/belongs to workflow/, { files: { ...dedicated, "~/.orchplan.json": "{}" } }, "t", "x", "a"],
    [/not dedicated: u also uses it/, { files: { ...dedicated, ...codexTask("u", "Run $a.") } }, "t", "x", "a"],
    [/could be codex:t or claude:t/, { files: { ...codexTask("t", "x"), ...claudeTask("t", "x") } }, "t", "y"],
    [/is empty/, { files: codexTask("t", "x") }, "t", "\n"],
    [/cannot hold a line break/, withCrontab("0 9 * * * codex exec x"), "cron-1", "a\nb"],
    [/no safe way .* Paste/, withCrontab("0 9 * * * sh -c \"codex exec 'x y'\""), "cron-1", "z"],
    [/no safe way/, withCrontab('0 9 * * * codex exec "x $(date)"'), "cron-1", "z"],
    [/shared workflow/, withCrontab("0 9 * * * codex exec < .codex/skills/a/SKILL.md", codexSkill("a")), "cron-1", "z"],
  ])
    it(`is refused: ${reason.source}`, () => assert.rejects(repair(world, task, text, name), reason));
});
