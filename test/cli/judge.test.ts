import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { codexSkill, codexTask, relative } from "../support/audit/homes";
import { agentAnswering, inBlock, opinion } from "../support/audit/judge";
import { orchplan } from "../support/cli";
import { folderWith, writeFiles } from "../support/scratch";

const KEY = `ghp_${"a1".repeat(12)}`;

const homeWith = (prompt) => folderWith(relative({ ...codexTask("t", prompt), ...codexSkill("triage") }));
const inHome = (home, ...args) => orchplan([...args, "--home", home], { cwd: home });
const recordIn = (home) => readFileSync(join(home, ".codex/automations/t/automation.toml"), "utf8");

describe("orchplan audit --judge", () => {
  it("says what it sends, and leads from a masked proposal to a repair with the secret in its place", () => {
    const home = homeWith(`Run $triage with ${KEY}, and report whatever.`);
    const before = recordIn(home);
    const agent = agentAnswering(
      inBlock({
        findings: [opinion("codex:t", "report whatever"), opinion("codex:t", "never said")],
        prompts: [{ task: "codex:t", prompt: "Run $triage with [secret], and report the count." }],
      }),
    );
    const { status, stdout, stderr } = inHome(home, "audit", "--judge", agent.command, "--request", "Be strict.");
    assert.equal(status, 0, stderr);
    assert.match(stderr, /^Sending this to .*:\n.* of codex:t\.\n.*1 file: ~.*SKILL\.md\.\n.*masked, 1 in/);
    assert.match(stdout, /info agent_judgement at .*\n +Opinion of .*: It is vague\./);
    assert.match(stdout, /^\+Run \$triage with \[secret\], and report the count\.$/m);
    assert.match(stdout, /Dropped 1 finding without a true quote\.\n1 saved task: 1 opinion\n$/);

    const [call] = agent.calls();
    assert.match(call.brief, /Be strict\./);
    assert.deepEqual(Object.keys(call.copies), ["1-prompt-t.txt", "2-skill-triage.txt"]);
    assert.ok(!JSON.stringify([call, stdout, stderr]).includes(KEY));
    assert.deepEqual([existsSync(call.folder), recordIn(home)], [false, before]);

    writeFiles(home, { "new.md": stdout.split("-----\n")[1], "two.md": "Report [secret]." });
    assert.equal(inHome(home, "repair", "t", "--prompt-file", "new.md", "--apply").status, 0);
    assert.ok(recordIn(home).includes(`Run $triage with ${KEY}, and report the count.`));
    const elsewhere = inHome(homeWith("Report."), "repair", "t", "--prompt-file", join(home, "two.md"), "--apply");
    assert.match(`${elsewhere.status} ${elsewhere.stderr}`, /^2 .*not clear which value/);
  });

  it("sends an answer that is no JSON back once", () => {
    const agent = agentAnswering("Looks vague.", inBlock({ findings: [opinion("t", "Report")] }));
    const { status, stdout } = inHome(homeWith("Report."), "audit", "--judge", agent.command, "--format", "json");
    assert.deepEqual([status, JSON.parse(stdout).findings.map(({ code }) => code)], [0, ["agent_judgement"]]);
    assert.match(agent.calls()[1].brief, /^# Brief[^]*Your answer holds no JSON/);
  });

  for (const [title, command, cause] of [
    [
      "no JSON comes",
      agentAnswering("Hm.", "{ 'findings': [] }").command,
      /no valid JSON \(.*\), even at the second try/,
    ],
    ["the agent fails", `"${process.execPath}" -e "console.error('No login');process.exit(3)"`, /status 3.*No login/],
  ])
    it(`gives status 2 and the rules' findings if ${title}`, () => {
      const { status, stdout, stderr } = inHome(
        homeWith("Run $gone."),
        "audit",
        "--judge",
        command,
        "--format",
        "json",
      );
      assert.deepEqual([status, JSON.parse(stdout).findings[0].code], [2, "skill_missing"]);
      assert.match(stderr, cause);
    });

  it("starts no agent when there is nothing to judge", () => {
    const agent = agentAnswering("{}");
    assert.deepEqual([inHome(folderWith(), "audit", "--judge", agent.command).status, agent.calls()], [0, []]);
  });
});
