import fc from "fast-check";
import assert from "node:assert/strict";
import { fixAll } from "../../../../server/src/planner/editing/fixAll";
import { addIds } from "../../../../server/src/planner/schedule/renaming";
import { inOrder } from "../../../../server/src/base/text/edit";
import { analysisOf, CURSOR, edited, orchPlanOf, planOf } from "../../../support/engine";
import { seeded, styles, taskTrees, writeList } from "../../../support/randomLists";

const faultyLists = fc
  .tuple(taskTrees({ faulty: true, maxLength: 6 }), styles)
  .map(([tasks, style]) => ({ text: writeList(tasks, style), style }));

const SYNTAX_FAULTS = ["invalid_value", "unmarked_list", "misplaced_metadata", "unknown_key", "mangled_glob"];

/** The lists must draw a fix for each of these, or the property would pass by checking nothing. */
const FIXABLE = `cycle duplicate_id duplicate_key ignored_subtasks invalid_value mangled_glob missing_scope
  orchestrator_without_subtasks unknown_deps unknown_key unknown_related unknown_role`.split(/\s+/);

describe("on random faulty lists", () => {
  it("every offered fix removes its diagnostic, breaks no syntax and keeps the line endings and margin", () => {
    const fixedCodes = new Set();
    const property = fc.property(faultyLists, ({ text, style }) => {
      const { findings } = analysisOf(text);
      for (const finding of findings) {
        for (const { title, edits } of finding.fixes?.() ?? []) {
          fixedCodes.add(finding.code);
          inOrder(edits).forEach((edit, index, all) =>
            assert.ok(index === 0 || all[index - 1].end <= edit.start, `${title}: edits overlap`),
          );
          // Where a fix leaves the cursor, the person types something.
          const result = edited(text, edits).replace(CURSOR, "typed");
          const after = analysisOf(result).findings;
          const count = (all, test) => all.filter(test).length;
          const isSame = ({ code, message }) => code === finding.code && message === finding.message;
          assert.ok(count(after, isSame) < count(findings, isSame), `${finding.code}, ${title}:\n${result}`);
          const isSyntax = ({ code }) => SYNTAX_FAULTS.includes(code);
          if (finding.code !== "ignored_subtasks" && finding.code !== "invalid_value")
            assert.ok(count(after, isSyntax) <= count(findings, isSyntax), `${title}:\n${result}`);
          for (const line of result.split(style.eol))
            assert.ok(!/[\r\n]/.test(line) && (!line || line.startsWith(style.margin)), `${title}:\n${result}`);
        }
      }
    });
    fc.assert(property, seeded(150));
    assert.deepEqual(
      FIXABLE.filter((code) => !fixedCodes.has(code)),
      [],
    );
  });

  it("fix-all keeps the plan and has nothing left to do", () => {
    const meaning = (text) => ({ ...orchPlanOf(text), warnings: undefined });
    let changed = 0;
    const property = fc.property(faultyLists, ({ text }) => {
      const { analysis } = fixAll(analysisOf(text));
      changed += Number(analysis.text !== text);
      assert.deepEqual(meaning(analysis.text), meaning(text));
      assert.deepEqual(
        analysis.findings.filter(({ fixesSafely }) => fixesSafely),
        [],
      );
    });
    fc.assert(property, seeded(200));
    assert.ok(changed > 0, "fix-all never changed a list");
  });

  it("adding ids keeps every reference pointing at the same task", () => {
    const edges = ({ tasks }) =>
      tasks.map((task) => task.dependsOn.map(({ targets }) => targets.map(({ index }) => index)));
    const property = fc.property(faultyLists, ({ text }) => {
      const plan = planOf(text);
      const after = planOf(
        edited(
          text,
          addIds(
            plan,
            plan.tasks.filter(({ source }) => !source.id),
          ).edits,
        ),
      );
      assert.ok(after.tasks.every(({ source }) => source.id));
      const wasResolved = (task, reference) => edges(plan)[task][reference].length > 0;
      const resolved = (all) =>
        all.map((references, task) => references.filter((_, reference) => wasResolved(task, reference)));
      assert.deepEqual(resolved(edges(after)), resolved(edges(plan)));
    });
    fc.assert(property, seeded(200));
  });
});
