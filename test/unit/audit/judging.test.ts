import assert from "node:assert/strict";
import fc from "fast-check";
import {
  checkPrompt,
  disclosureOf,
  dossiersOf,
  examine,
  isOutdated,
  LIMITS,
  readAnswer,
  reportOf,
  shownAgentName,
  verdictOf,
  withJudgements,
} from "../../../server/src/audit";
import { masked, withSecretsPutBack } from "../../../server/src/audit/reading/maskedText";
import { maskSecrets } from "../../../server/src/base/text/secrets";
import { codexSkill, codexTask, memoryHost, NOW, withCrontab } from "../../support/audit/audit";
import { inBlock, opinion } from "../../support/audit/judge";

// Built from parts, so that no scanner takes this file for a leak.
const [KEY, OTHER_KEY] = ["a1", "b2"].map((part) => `ghp_${part.repeat(12)}`);
const SKILL = "/home/me/.codex/skills/triage/SKILL.md";
const SHARING = {
  ...codexTask("a", "Run $triage, and report."),
  ...codexTask("b", "Run $triage, and report twice."),
  ...codexSkill("triage", "Close whatever\nlooks stale."),
};

const examined = (files, request = {}) => examine(memoryHost({ files }).machine(), { workspaces: [], ...request });

async function judged(world, { findings = [], prompts = [] }, request = {}) {
  const examination = await examine(memoryHost(world).machine(), { workspaces: [], ...request });
  const verdict = verdictOf(examination, dossiersOf(examination)[0], "claude", { findings, prompts });
  const report = reportOf(withJudgements(examination, verdict.judgements));
  return { ...verdict, examination, report, opinions: report.findings.filter(({ judgedBy }) => judgedBy) };
}

describe("what a judging agent is handed", () => {
  it("has the whole chain, and no secret, no file of a project and no other task", async () => {
    const files = {
      ...codexTask("t", `Read notes.md, run $triage with ${KEY}, and report.`, { name: KEY }),
      ...codexTask("unasked", "Report the weather."),
      ...codexSkill("triage", `Read references/rules.md. Log in with password: hunter22`),
      "~/.codex/skills/triage/references/rules.md": "Label each issue.",
      "~/.codex/AGENTS.md": `Be brief. API_KEY=${OTHER_KEY}`,
      "~/shop/notes.md": "Private notes.",
    };
    const dossiers = dossiersOf(await examined(files, { tasks: ["t"] }), `Adapt it, with ${KEY}`);
    const [{ brief, copies }] = dossiers;
    assert.doesNotMatch(JSON.stringify([brief, copies]), /ghp_|hunter22|Private notes|unasked/);
    for (const text of ["Label each issue.", "Be brief.", "Adapt it, with [secret]"]) assert.ok(brief.includes(text));
    assert.deepEqual(
      copies.map(({ name }) => name),
      ["1-prompt-t.txt", "2-skill-triage.txt", "3-instructions-AGENTS-md.txt", "4-resource-rules-md.txt"],
    );
    assert.deepEqual(disclosureOf(dossiers), {
      tasks: ["codex:t"],
      files: [SKILL, "/home/me/.codex/AGENTS.md", SKILL.replace("SKILL.md", "references/rules.md")],
      maskedValues: 3,
      turns: 1,
    });
  });

  it("keeps tasks that share a skill in one turn, however far apart they are", async () => {
    const loners = Array.from({ length: LIMITS.judgedAtOnce }, (_, index) => codexTask(`m${index}`, "Report."));
    const chained = [
      codexTask("y", "Run $triage, then $digest."),
      codexTask("z", "Run $digest."),
      codexSkill("digest"),
    ];
    const dossiers = dossiersOf(await examined(Object.assign({}, SHARING, ...loners, ...chained, codexTask("o", ""))));
    assert.deepEqual(
      dossiers.map(({ tasks }) => tasks.map(({ task }) => task.id).join(" ")),
      ["a b y z m0 m1 m2 m3 m4 m5", "m6 m7 m8 m9"],
    );
    assert.equal(dossiers[0].brief.split("Close whatever").length, 2);
  });

  it("leaves a text that is too long to its copy, and says so", async () => {
    const long = "Close it. ".repeat(LIMITS.quotedInBrief / 10);
    const [{ brief, copies }] = dossiersOf(await examined({ ...SHARING, ...codexSkill("triage", long) }));
    assert.match(brief, /3-skill-triage\.txt\.\n\nIt is too long for this brief/);
    assert.ok(copies[2].text.includes(long));
  });
});

describe("an agent's answer", () => {
  const answer = { findings: [opinion("t", "x")], prompts: [{ task: "t", prompt: "Run:\n```json\n{}\n```\n" }] };
  const json = JSON.stringify(answer);
  for (const [title, message] of [
    ["in a block", inBlock(answer)],
    ["with Windows line endings", inBlock(answer).replaceAll("\n", "\r\n")],
    ["after another block", `${inBlock({ findings: [] })}\nOr rather:\n\`\`\`\n${json}\n\`\`\`\nThat is {all}.`],
    ["with no fence", `Here: ${json}. Done.`],
  ])
    it(`is read ${title}`, () => assert.deepEqual(JSON.parse(JSON.stringify(readAnswer(message))), answer));

  it("is refused with its cause, and so is an echo of the brief", async () => {
    const [{ brief }] = dossiersOf(await examined(codexTask("t", inBlock(answer))));
    assert.match(readAnswer(brief), /^is no valid JSON/);
    assert.equal(readAnswer("All is well."), "holds no JSON");
    assert.match(readAnswer(json.slice(0, 20)), /^is no valid JSON/);
    for (const other of ['{"ok": true}', '{"findings": "none"}']) assert.match(readAnswer(other), /^lacks the lists/);
  });
});

describe("an agent's finding", () => {
  it("stands on its words, past escapes and masks, and changes no claim", async () => {
    const files = codexTask("t", `Say "hi" with ${KEY} to whoever is there, and report.`);
    const { opinions, report, examination } = await judged(
      { files },
      { findings: [opinion("t", "[secret] to whoever")] },
    );
    const [{ line, column, endColumn, message, severity, action }] = opinions;
    const written = files["~/.codex/automations/t/automation.toml"].split("\n")[line - 1];
    assert.equal(written.slice(column - 1, endColumn - 1), `${KEY} to whoever`);
    assert.deepEqual(
      [message, severity, action],
      ["Opinion of claude: It is vague. Runs will differ.", "info", "repair"],
    );
    assert.deepEqual(report.tasks[0].claims, reportOf(examination).tasks[0].claims);
  });

  it("is found with its marks straightened or curled, and its accents composed or not", async () => {
    const forms = [`the café's "old" ones - all (2*3)`, "the cafe\u0301’s “old” ones — all (2*3)"];
    for (const saved of forms)
      for (const quote of forms) {
        const files = codexTask("t", `Report ${saved}.`);
        const [{ line, column, endColumn }] = (await judged({ files }, { findings: [opinion("t", quote)] })).opinions;
        const written = files["~/.codex/automations/t/automation.toml"].split("\n")[line - 1];
        assert.equal(`"${written.slice(column - 1, endColumn - 1)}"`, JSON.stringify(saved));
      }
  });

  it("names its agent without folders or keys", () => {
    const agents = ["claude:eu/opus", `"/usr/bin/node" "C:\\tools\\judge.js" ${KEY}`, "acp:~/bin/agent"];
    assert.deepEqual(agents.map(shownAgentName), ["claude:eu/opus", '"node judge.js [secret]"', "acp:agent"]);
  });

  it("is dropped and counted without a true quote of its own task", async () => {
    const files = { ...SHARING, ...codexTask("c", `Report with ${KEY}.`) };
    const findings = [
      ...["looks stale", "report twice", KEY, ".", "R.p.rt", ""].map((quote) => opinion("codex:c", quote)),
      opinion("codex:nobody", "Report"),
      opinion("codex:c", "Report", ""),
      null,
    ];
    const { opinions, droppedFindings } = await judged({ files }, { findings });
    assert.deepEqual([opinions, droppedFindings], [[], findings.length]);
  });

  it("in a shared skill is one finding, routed to its owner with every task that depends on it", async () => {
    const findings = [opinion("codex:a", "whatever looks stale"), opinion("codex:b", "looks stale.", "Define stale.")];
    for (const given of [findings, findings.slice(1)]) {
      const { opinions } = await judged({ files: SHARING }, { findings: given });
      assert.deepEqual(
        opinions.map(({ file, tasks, sourceOwner, action }) => [file, tasks, sourceOwner, action]),
        [[SKILL, ["a", "b"], "workflow", "route"]],
      );
    }
  });

  it("follows its words through an edit of the prompt, and goes with them", async () => {
    const { examination, judgements } = await judged({ files: SHARING }, { findings: [opinion("b", "twice")] });
    const placesIn = (text) =>
      checkPrompt(examination.machine, examination.tasks[1].task, text, judgements).problems.map(({ start }) => start);
    assert.deepEqual([placesIn("Report twice."), placesIn("Report once.")], [[7], []]);
  });

  it("holds until something in the task's chain changes", async () => {
    const { judgements } = await judged({ files: SHARING }, {});
    const outdatedBy = async (files) => {
      const now = await examined({ ...SHARING, ...files });
      return judgements.filter((judgement) => isOutdated(judgement, now)).map(({ task }) => task);
    };
    assert.deepEqual(await outdatedBy(codexTask("a", "Run $triage, and report.", { updated_at: NOW })), []);
    assert.deepEqual(await outdatedBy(codexSkill("unused")), []);
    assert.deepEqual(await outdatedBy(codexTask("a", "Run $triage.")), ["codex:a"]);
    assert.deepEqual(await outdatedBy(codexTask("a", "Run $triage, and report.", { model: "new" })), ["codex:a"]);
    assert.deepEqual(await outdatedBy(codexSkill("triage")), ["codex:a", "codex:b"]);
    assert.deepEqual(await outdatedBy({ "~/.codex/AGENTS.md": "Be brief." }), ["codex:a", "codex:b"]);
  });
});

describe("a proposed prompt", () => {
  const withKey = { files: codexTask("t", `Report with ${KEY}.`) };

  it("has its secrets back for the repair, and masked in the report", async () => {
    const { judgements, report } = await judged(withKey, {
      prompts: [{ task: "t", prompt: "Use [secret] to report." }],
    });
    assert.equal(judgements[0].proposal, `Use ${KEY} to report.`);
    assert.deepEqual(report.tasks[0].judgement, { agent: "claude", proposal: "Use [secret] to report." });
  });

  const sharedPrompt = withCrontab("0 9 * * * claude -p < p.md\n0 8 * * * claude -p < p.md", { "~/p.md": "Report." });
  for (const [title, world, task, prompt, reason, findings = []] of [
    ["loses a secret", withKey, "t", "Report.", /masked values/],
    ["sends a secret to a second place", withKey, "t", "Report with [secret], and post [secret].", /masked values/],
    ["has a mask from elsewhere", { files: SHARING }, "a", "Report with [secret].", /masked values/],
    ["changes nothing", withKey, "t", "Report with [secret].\n", /saved now/],
    ["is empty", withKey, "t", " ", /empty/],
    ["is shared by two tasks", sharedPrompt, "cron-1", "Report twice.", /share that prompt/],
    ["works round a shared skill", { files: SHARING }, "a", "Report.", /another owner/, [opinion("a", "looks stale")]],
  ])
    it(`is dropped if it ${title}`, async () => {
      const { judgements, droppedPrompts } = await judged(
        world,
        { findings, prompts: [{ task, prompt }] },
        { tasks: [task] },
      );
      assert.equal(judgements[0].proposal, undefined);
      assert.match(droppedPrompts[0].reason, reason);
    });
});

describe("putting secrets back", () => {
  it("tells them apart by their lines or by the words before them, and never guesses", () => {
    const labelled = `Use github ${KEY} and gitlab ${OTHER_KEY}.`;
    assert.equal(
      withSecretsPutBack("First gitlab [secret], then github [secret].", labelled).text,
      `First gitlab ${OTHER_KEY}, then github ${KEY}.`,
    );
    const alike = `Test with ${KEY}.\nShip with ${OTHER_KEY}.`;
    assert.equal(
      withSecretsPutBack("Ship with [secret].\nTest with [secret].", alike).text,
      `Ship with ${OTHER_KEY}.\nTest with ${KEY}.`,
    );
    assert.equal(withSecretsPutBack("Ship it with [secret], and test it with [secret].", alike), undefined);
  });

  it("gives an unchanged text as it was, or nothing", () => {
    const piece = fc.constantFrom(KEY, OTHER_KEY, "[secret]", "token: ", "x", " ", "\n", "\r\n", '"', "Bearer ");
    const texts = fc.array(piece, { maxLength: 12 }).map((pieces) => pieces.join(""));
    const roundTrip = (text) => {
      assert.equal(masked(text).text, maskSecrets(text));
      assert.equal(withSecretsPutBack(maskSecrets(text), text)?.text ?? text, text);
    };
    fc.assert(fc.property(texts, roundTrip), { seed: 3, numRuns: 500 });
  });
});
