import assert from "node:assert/strict";
import { analyze } from "../../../server/src/planner/analysis";
import { examine } from "../../../server/src/audit/examine";
import { reportOf } from "../../../server/src/audit/report";
import { briefOf } from "../../../server/src/audit/report/brief";
import { chainPageOf } from "../../../server/src/audit/report/graph";
import { reportAsMarkdown } from "../../../server/src/audit/report/markdown";
import { planOf } from "../../../server/src/audit/report/plan";
import { maskSecrets } from "../../../server/src/base/text/secrets";
import { reportAsText } from "../../../server/src/audit/report/text";
import { audit, codexSkill, codexTask, memoryHost, withCrontab } from "../../support/audit/audit";

const troubled = withCrontab("0 9 * * * codex exec 'Run $lost.'\n0 8 * * * codex exec 'Report as we discussed.'", {
  ...codexTask("one", "Run $shared and $gone, as we discussed. Never push. For now, skip the slow tests."),
  ...codexTask("two [a], {b}", "Run $shared, then $select-more.\n```\n<b>"),
  ...codexSkill("shared", "Run scripts/gone.sh."),
});

describe("secrets", () => {
  // Built from parts, so that no scanner takes this file for a leak.
  const value = "q7Zx".repeat(6);
  const secrets = [
    ...[
      "sk-proj-",
      "ghp_",
      "xoxb-1-",
      "Bearer ",
      "API_KEY=",
      'password: "',
      "--token ",
      "The password is ",
      "https://hooks.slack.com/services/T0/",
      "https://x.invalid/a?key=",
    ].map((label) => label + value),
    `postgres://me:${value}@db.invalid`,
    `-----BEGIN RSA PRIVATE KEY-----\n${value}\n-----END RSA PRIVATE KEY-----`,
  ];
  for (const secret of secrets)
    it(`${secret.slice(0, 16)} reaches no report`, async () => {
      const report = await audit({
        files: codexTask("t", `Never log ${secret} anywhere. Run $gone.`, { name: secret }),
      });
      for (const text of [
        JSON.stringify(report),
        reportAsText(report),
        reportAsMarkdown(report),
        briefOf(report, `Use ${secret}`),
        planOf(report),
      ])
        assert.doesNotMatch(text, /q7Zx/);
    });

  it("leaves words, variables, hashes and paths alone", () => {
    const text =
      "Rotate the token weekly; TOKEN=$GH_TOKEN, task-sk-management-overview, commit 0a1b2c3d4e5f60718293a4b5c6d7e8f901234567, /home/me/secret-santa/SKILL.md, 4aea5735-e771-4f8e-9745-cada14e2ed86";
    assert.equal(maskSecrets(text), text);
  });
});

describe("the plan of repairs", () => {
  it("is a list that the planner schedules with no finding, with one writer for each source", async () => {
    const text = planOf(await audit(troubled));
    assert.deepEqual(analyze(text).findings, []);
    assert.equal(analyze(text).plans.length, 1);
    assert.deepEqual(text.match(/(?<=- id: ).*/g), [
      "needs-conversation-1",
      "resource-missing-1",
      "skill-missing-1",
      "skill-missing-2",
      "audit-again",
    ]);
    assert.match(text, /Route resource_missing .*\n.*\n.*\n.*\n.*scope: \[`route:/);
  });

  it("says so when there is nothing to repair", async () =>
    assert.equal(planOf(await audit({})), "No saved task needs a repair."));
});

describe("the brief", () => {
  it("has every part, the request as given, and questions with their evidence", async () => {
    const brief = briefOf(await audit(troubled), "Tidy *these*,\n  please");
    assert.deepEqual(brief.match(/(?<=^## ).*/gm), [
      "Objective",
      "Scope",
      "The user's request",
      "Resolved chains and questions",
      "Routed to other owners",
      "Evidence limits",
      "What you may change",
      "How to validate",
      "When to stop",
      "What to return",
    ]);
    assert.ok(brief.includes("```text\nTidy *these*,\n  please\n```"));
    assert.ok(brief.includes("````text\nRun $shared, then $select-more.\n```\n<b>\n````"));
    assert.match(brief, /prohibition still protect something\? Evidence: "Never push\."/);
    assert.match(brief, /workaround still needed\? Evidence: "For now/);
    assert.doesNotMatch(brief, /--skill shared/);
  });
});

describe("the markdown report", () => {
  it("keeps a user's text as text", async () => {
    const markdown = reportAsMarkdown(
      await audit({ files: codexTask("t", "Report.", { name: "<img src=x>\n# [a](b)" }) }),
    );
    assert.ok(markdown.includes("### codex:t (active): \\<img src=x\\> # \\[a\\](b)\n"));
  });
});

describe("the chain as a graph", () => {
  it("has a shared skill once, and marks the broken links", async () => {
    const examination = await examine(memoryHost(troubled).machine(), {
      workspaces: [],
      tasks: ["one", "two [a], {b}"],
    });
    const { columns, edges } = chainPageOf(examination, reportOf(examination)).page.graph;
    const label = (id) => columns.flatMap(({ cards }) => cards).find((card) => card.id === id).label;
    assert.deepEqual(
      columns.map(({ cards }) => cards.map((card) => card.label)),
      [["one", "two [a], {b}"], ["shared", "gone", "select-more"], ["gone.sh"]],
    );
    assert.deepEqual(
      edges.filter(({ style }) => style === "broken").map(({ to }) => label(to)),
      ["gone", "gone.sh", "select-more"],
    );
  });
});
