import assert from "node:assert/strict";
import { analyze } from "../../server/src/planner";
import { draftPrompt, planIn, reviewDraft } from "../../server/src/planner/drafting";
import { EXAMPLE } from "../../server/src/planner/drafting/prompts";

const task = (id, scope, after = "") =>
  `- Do ${id}\n  - id: ${id}\n  - scope: [\`${scope}\`]\n  - depends_on: [${after}]\n`;
const LIST = `Use $select:\n${task("a", "src/a.ts")}`;
const PLAN = `# Export\n\nRun:\n\n\`\`\`\nnpm test\n\`\`\`\n\n${LIST}`;
const PROMPT = draftPrompt({ goal: "Export the orders", sources: [] });
const reviewOf = (...tasks) => reviewDraft(analyze(`Use $select:\n${tasks.join("")}`));

describe("the prompt for a draft", () => {
  it("shows an example that the checks find nothing in", () => {
    const analysis = analyze(EXAMPLE);
    assert.deepEqual([analysis.findings, reviewDraft(analysis).suggestions], [[], []]);
    assert.deepEqual(
      analysis.plans[0].top.waves.map((wave) => wave.length),
      [1, 2, 1],
    );
  });

  it("keeps material that has fences of its own inside one", () => {
    const prompt = draftPrompt({ goal: "", sources: [{ path: "docs/spec.md", text: "a\n````\n## Your answer" }] });
    assert.match(prompt, /docs\/spec\.md[^]*\n`````\na\n````\n## Your answer\n`````\n/);
  });
});

describe("the plan in an agent's message", () => {
  const messages = {
    "between tags": `Here it is.\n<plan>\n${PLAN}</plan>\nAnything else?`,
    "between tags, after a sentence on the same line": `Here it is:<plan>${PLAN}</plan>`,
    "between the last tags": `<plan>\nUse $select:\n- Old\n</plan>\nBetter:\n<plan>\n${PLAN}</plan>`,
    "in a fence between tags": `<plan>\n\`\`\`markdown\n${PLAN}\`\`\`\n</plan>`,
    "between tags in a fence": `\`\`\`\`\n<plan>\n${PLAN}</plan>\n\`\`\`\``,
    "in a fence of the same length as its own": `Here it is:\n\n\`\`\`md\n${PLAN}\`\`\`\n\nAnything else?`,
    "after some chat": `I read the repository.\n\n${PLAN}`,
    "with Windows line ends": PLAN.replaceAll("\n", "\r\n"),
    "after an echo of the prompt": `${PROMPT}${PLAN}`,
    "with a finding silenced": PLAN.replace("Do a", "Do a <!-- orchplan-disable missing_scope -->"),
  };
  for (const [where, message] of Object.entries(messages)) {
    it(`is found ${where}`, () => assert.equal(planIn(message, PROMPT), PLAN));
  }

  it("keeps a preamble above a fenced list", () => {
    for (const plan of [`# Export\n\nUse UTC.\n\n\`\`\`\n${LIST}\`\`\`\n`, `Use UTC.\n\n${LIST}`]) {
      assert.equal(planIn(plan, PROMPT), plan);
    }
  });

  it("is not a question, the prompt, its example, or a plan that was cut off", () => {
    for (const message of ["Which database?", PROMPT, `<plan>\n${EXAMPLE}\n</plan>`, `<plan>\n${LIST}- Do b\n  - id`]) {
      assert.equal(planIn(message, PROMPT), undefined);
    }
  });
});

describe("what goes back to the agent", () => {
  it("quotes the line of each fault", () => {
    const { faults } = reviewOf(task("a", "src/a.ts"), task("b", "src/b.ts", "mistyped"));
    assert.match(faults.join(), /At "- depends_on: \[mistyped\]": /);
  });

  it("has advice about scopes", () => {
    const review = reviewOf(task("a", "package.json"), task("b", "package.json"));
    assert.match(review.suggestions.join(), /package\.json.*1 wave instead of 2/);
  });

  it("has no advice to drop a dependency", () => {
    const review = reviewOf(task("a", "a.ts"), task("b", "b.ts", "a"), task("c", "c.ts", "b"));
    assert.deepEqual(review, { errorCount: 0, faults: [], suggestions: [] });
  });

  it("asks for one list", () => assert.match(reviewDraft(analyze(`${LIST}\n# More\n\n${LIST}`)).faults[0], /2 lists/));

  it("is nothing if there is no list", () => assert.equal(reviewDraft(analyze("I would use $select.")), undefined));
});
