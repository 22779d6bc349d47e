import assert from "node:assert/strict";
import { analysisOf, md, planOf, scoped, underlined, wavesOf } from "../../../../support/engine";

const bare = "- One\n- Two\n";
const withKeys = `${scoped("a")}\n`;
const listCount = (text) => analysisOf(text).plans.length;

describe("finding lists", () => {
  const always = [
    "Use $select",
    "USE $SELECT:",
    "$select:",
    "### Use `$select`",
    "_Use $select_:",
    "**Use \\$select:**",
    "Use [$select](../plan/SKILL.md)",
    "Use $select (cap: 2, max_tasks=4):",
    "Please use $select to orchestrate these",
    "$select, in two waves",
    "Use $select to plan how to return the new fields:",
    "Use $select\n===",
  ];
  for (const marker of always)
    it(`takes ${JSON.stringify(marker)} for a marker`, () => assert.equal(listCount(`${marker}\n${bare}`), 1));

  for (const marker of ["Work for $select", "## $select", "Use $select to pick columns:", "See [$select](plan.md)"]) {
    it(`takes ${JSON.stringify(marker)} for one only above task metadata`, () => {
      assert.deepEqual([listCount(`${marker}\n${bare}`), listCount(`${marker}\n${withKeys}`)], [0, 1]);
    });
  }

  const never = {
    "a longer word": `Use $selector to plan:\n${withKeys}`,
    "another skill": `Use $select-files to plan:\n${withKeys}`,
    "a query": `Use $select=id,name to plan:\n${withKeys}`,
    "a sibling item": `- Use $select to plan\n${withKeys}`,
    "the wrapped line of a sibling item": `- First, and\n  use $select to plan\n${withKeys}`,
    "prose in between": `Use $select:\nThese are the tasks.\n${withKeys}`,
    "a closed fence in between": `\`\`\`\nUse $select:\n\`\`\`\n${withKeys}`,
    "a quote that has ended": `> Use $select:\n\n${withKeys}`,
    "a comment": `<!--\nUse $select:\n${withKeys}-->\n`,
    "front matter": `---\nname: x\ndescription: use $select to plan\n---\n${withKeys}`,
    "API properties": "Fields for $select:\n- id: the key\n- owner\n  - id: the key of the owner\n",
  };
  for (const [name, text] of Object.entries(never)) {
    it(`stays silent on ${name}`, () => assert.deepEqual([listCount(text), analysisOf(text).findings], [0, []]));
  }

  it("gives each list its own ids", () => {
    const { plans, findings } = analysisOf(`# A\nUse $select:\n${withKeys}# B\nUse $select:\n${withKeys}`);
    assert.deepEqual([plans.map(({ list }) => list.name), findings], [["A", "B"], []]);
  });

  it("reads a list nested under a marker that is itself an item", () => {
    assert.equal(wavesOf("1. Use $select:\n   - Inner\n     - scope: a\n2. Then merge\n"), "t-1");
  });

  const ends = { "a heading": "# Next", "a rule": "* * *", prose: "Thanks.", "a fence": "```\n```" };
  for (const [name, end] of Object.entries(ends)) {
    it(`ends a list at ${name}`, () => assert.equal(wavesOf(`Use $select:\n${withKeys}${end}\n- Other\n`), "a"));
  }

  it("ends a list with its quote or indented block", () => {
    for (const margin of ["> ", "    "])
      assert.equal(wavesOf(`${`Use $select:\n${scoped("a")}`.replace(/^/gm, margin)}\n- Other\n`), "a");
  });
});

describe("directives", () => {
  const directivesOf = (head) => JSON.parse(JSON.stringify(planOf(`${head}\n${withKeys}`).list.directives));

  for (const head of [
    "Use $select cap: 2 max_tasks=3",
    "Use $select (`cap=2`, Max Tasks: 3):",
    "Use $select:\n\n**cap:** 2\nmax\\_tasks = 3",
    "Use $select:\n- cap: 2\n- max_tasks: 3",
    "Use $select to plan the review: be brief. cap: 2; max-tasks: 3.",
  ]) {
    it(`reads ${JSON.stringify(head)}`, () => {
      assert.deepEqual(directivesOf(head), { cap: 2, maxTasks: 3, skipDone: false });
      assert.deepEqual(analysisOf(`${head}\n${withKeys}`).findings, []);
    });
  }

  it("keeps a first task that only looks like a directive", () => {
    assert.equal(planOf("Use $select:\n- Review: the new API\n").tasks[0].title, "Review: the new API");
  });

  it("underlines a bad value and goes on", () => {
    const text = md`
      Use $select cap: 0
      max_tasks: many
      skip_done:
      - One
    `;
    assert.deepEqual(underlined(text, "invalid_value"), ["0", "many", "skip_done"]);
    assert.equal(wavesOf(text), "t-1");
  });
});
