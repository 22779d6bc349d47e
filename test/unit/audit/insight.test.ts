import assert from "node:assert/strict";
import { checkFile } from "../../../server/src/audit/insight";
import { applyEdits } from "../../../server/src/base/text/edit";
import { automation, codexSkill, codexTask, memoryHost } from "../../support/audit/audit";

describe("a record that is being edited", () => {
  const file = "/home/me/.codex/automations/t/automation.toml";
  const files = {
    ...codexTask("t", "Saved."),
    ...codexTask("other", "Run $gone."),
    ...codexSkill("digest"),
    ...codexSkill("outer", "Run $gone."),
  };
  const record = (prompt) => automation({ id: "t", prompt });
  const check = (text) => checkFile(memoryHost({ files }).machine(), [], { file, text }, "codex");

  it("has fixes that land inside its string, certain only for a skill that moved", async () => {
    const text = record('Say "hi".\nRun [$digest](/old/digest/SKILL.md), then $digets.');
    const fixes = (await check(text)).problems.map(({ fix }) => fix);
    assert.deepEqual(
      fixes.map(({ certain }) => certain),
      [true, false],
    );
    assert.equal(
      applyEdits(text, fixes),
      record('Say "hi".\nRun [$digest](/home/me/.codex/skills/digest/SKILL.md), then $digest.'),
    );
  });

  it("shows a fault deep in the chain on the words that lead to it", async () => {
    const text = record("Run $outer.");
    const { problems, links, prompts } = await check(text);
    const marked = ({ start, end }) => text.slice(start, end);
    assert.deepEqual(
      [problems.map(marked), links.map(marked), prompts.map(marked)],
      [["$outer"], ["$outer"], ["Run $outer."]],
    );
    assert.deepEqual(
      [links[0].files, prompts[0].skills.map(({ name }) => name)],
      [["/home/me/.codex/skills/outer/SKILL.md"], ["digest", "outer"]],
    );
  });
});
