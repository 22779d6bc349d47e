import assert from "node:assert/strict";
import { markDone } from "../../../support/doneMarks";
import { afterEdits, analysisIn, readFolder } from "../../../support/folderPlans";

const PHASE = ".planning/phases/02-export";
const pathOf = (id, phase = PHASE) => `${phase}/${id}-PLAN.md`;
const text = (...fields) => `---\n${fields.join("\n")}\n---\n<objective>\nBuild it.\n\nBecause.\n</objective>\n`;
const plan = (id, ...fields) => ({ [pathOf(id)]: text(...fields) });
const summary = (id, content = "Built.\n", phase = PHASE) => ({ [`${phase}/${id}-SUMMARY.md`]: content });
const read = (...files) => readFolder(Object.assign({}, ...files), PHASE);

const first = plan("02-01", "wave: 1", "files_modified: [a.py]");

describe("GSD", () => {
  it("takes order from depends_on and not from wave, and a title from the objective", () => {
    const { waves, plan: phase } = read(
      plan("02-01", "wave: 3", "files_modified: a.py"),
      plan("02-02", "wave: 1", "depends_on: 02-01", "files-modified: b.py", "autonomous: false"),
    );
    const { title, description, needsPerson, recordFiles } = phase.tasks[1].source;
    assert.deepEqual(
      [waves, title, description, needsPerson, recordFiles[0]],
      ["02-01 | 02-02", "Build it.", "Because.", true, `${PHASE}/02-02-SUMMARY.md`],
    );
  });

  it("knows plans by the names that GSD does", () => {
    const names = ["02-01-PLAN", "02.1-02-login-PLAN", "3A-01-PLAN", "PLAN", "plans/PLAN-07"];
    const others = ["02-01-PLAN-OUTLINE", "02-01-PLAN-REVIEW", "02-01-PLAN.pre-bounce", "02-CONTEXT"];
    const { states } = read(...[...names, ...others].map((name) => ({ [`${PHASE}/${name}.md`]: text() })));
    assert.deepEqual(Object.keys(states).sort(), ["02-01", "02-07", "02.1-02-login", "3a-01", "plan"]);
    assert.deepEqual(analysisIn({ "templates/01-01-PLAN.md": text() }, "templates/01-01-PLAN.md").plans, []);
  });

  for (const [style, field] of Object.entries({
    "in brackets that are not YAML": "files_modified: [app/[id]/page.tsx, 'b.py'] # two",
    "as bullets": 'files_modified:\n  - app/[id]/page.tsx # new\n  - "b.py"',
    "as Prettier wraps it": 'files_modified:\n  [\n    "app/[id]/page.tsx",\n    "b.py",\n  ]',
  })) {
    it(`reads a list ${style}, whatever the other fields hold`, () => {
      const { plan: phase, findings } = read(plan("02-01", field, 'must_haves:\n  - "a "b": \\.'));
      assert.deepEqual(
        [phase.tasks[0].source.scope.map(({ value }) => value), findings],
        [["app/[id]/page.tsx", "b.py"], []],
      );
    });
  }

  it("takes the files of the steps if the front matter has none", () => {
    const steps =
      "<task><files>a.py, b.py</files></task><task><files>\n - c.py\n</files></task><task><files>none</files></task>";
    const { scopes, findings } = read({ [pathOf("02-01")]: `# Export\n${steps}` });
    assert.deepEqual([scopes, findings], [{ "02-01": "a.py b.py c.py" }, []]);
  });

  it("finishes a plan by its summary, holds one that halted, and drops one that is superseded", () => {
    const { states } = read(
      plan("02-01-model"),
      summary("02-01", "status: halted\n"),
      plan("02-02"),
      summary("02-02", "---\nstatus: halted # by design\n---\n"),
      plan("02-03", "status: Superseded"),
    );
    assert.deepEqual(states, { "02-01-model": "done", "02-02": "held" });
  });

  it("is marked done by a summary, new or mended", () => {
    for (const before of [first, { ...first, ...summary("02-01", "---\nstatus: halted\n---\n") }]) {
      const { analysis, plan: phase } = read(before);
      const change = markDone(analysis, phase.list, phase.tasks[0].source);
      assert.deepEqual(read(before, { [change.path]: change.text }).states, { "02-01": "done" });
    }
  });

  describe("a dependency on another phase", () => {
    const earlier = ".planning/phases/01-setup";
    const outcome = (...files) => {
      const { states, findings } = read(plan("02-01", "depends_on: [01-03]"), ...files);
      return [states["02-01"], ...findings];
    };

    it("waits until that plan is finished", () => {
      assert.deepEqual(outcome({ [pathOf("01-03", earlier)]: "" }), ["held"]);
      assert.deepEqual(outcome({ [pathOf("01-03", earlier)]: "" }, summary("01-03", "", earlier)), ["open"]);
    });

    it("is met if the phase was cleared away, and unknown if the phase has no such plan", () => {
      assert.deepEqual(outcome(), ["open"]);
      assert.deepEqual(outcome({ [pathOf("01-01", earlier)]: "" }), ["open", "02-01-PLAN.md unknown_deps: 01-03"]);
    });
  });

  it("reports a bare number once, waits for the one plan that it fits, and spells it out", () => {
    const { findings, fixed, waves } = read(first, plan("02-02", "depends_on: [1]"));
    assert.deepEqual([findings, waves], [["02-02-PLAN.md unknown_deps: 1"], "02-01 | 02-02"]);
    assert.equal(fixed('Change to "02-01"')[pathOf("02-02")], text("depends_on: [02-01]"));
  });

  it("does not schedule a plan whose bare number fits no plan, or two", () => {
    assert.equal(read(first, plan("02-02", "depends_on: [7]")).waves, "02-01");
    const twins = [plan("02-01-a", "files_modified: a.py"), plan("02-01-b", "files_modified: b.py")];
    assert.equal(read(...twins, plan("02-02", "depends_on: [1]")).waves, "02-01-a 02-01-b");
  });

  it("reports a dependency on a superseded plan", () => {
    const { analysis } = read(plan("02-01", "status: superseded"), plan("02-02", "depends_on: [02-01]"));
    assert.match(analysis.findings.map(({ message }) => message).join(), /^"02-01" is superseded, so GSD drops/);
  });

  it("reports a shared file in one wave, and its fix moves the waves that follow", () => {
    const { findings, fixed } = read(
      first,
      plan("02-02", "wave: 1", "depends_on: []", "files_modified: [b.py, a.py]"),
      plan("02-03", "wave: 2", "depends_on: [02-02]"),
      plan("02-04", "wave: 1", "files_modified: [a.py]"),
      summary("02-04"),
    );
    assert.deepEqual(findings, ["02-02-PLAN.md parallel_conflict: a.py"]);
    const files = fixed("Make 02-02 depend on 02-01");
    assert.equal(files[pathOf("02-02")], text("wave: 2", 'depends_on: ["02-01"]', "files_modified: [b.py, a.py]"));
    assert.equal(files[pathOf("02-03")], text("wave: 3", "depends_on: [02-02]"));
  });

  it("holds a broken plan and what depends on it, and plans the rest", () => {
    const { analysis, findings, waves } = read(first, plan("02-02", "wave: ["), plan("02-03", "depends_on: [02-02]"));
    assert.deepEqual([findings, waves], [["02-02-PLAN.md invalid_syntax: ["], "02-01"]);
    assert.match(analysis.findings[0].message, /so this task and what depends on it are not scheduled/);
  });

  it("has nothing to say about the phases of a finished milestone", () => {
    const phase = ".planning/milestones/v1-phases/02-export";
    assert.deepEqual(readFolder({ [pathOf("02-02", phase)]: text("depends_on: [1]") }, phase).findings, []);
  });

  describe("edits depends_on in the style that it has", () => {
    const edited = (content, change) => {
      const files = { ...plan("02-01"), ...plan("02-02"), [pathOf("02-03")]: content };
      const { analysis, plan: phase } = read(files);
      return afterEdits(files, analysis, change(phase.list.editor, phase.tasks[2].source))[pathOf("02-03")];
    };
    const add = (editor, task) => editor.addDependency(task, "02-02");
    const removeLast = (editor, task) => editor.removeDependencies(task, task.dependsOn.slice(-1));

    for (const [before, added, removed = before] of [
      ["depends_on: [] # none yet", 'depends_on: ["02-02"] # none yet'],
      ["depends_on: ['02-01']", "depends_on: ['02-01', '02-02']"],
      ["depends_on:\n  - 02-01 # model", "depends_on:\n  - 02-01 # model\n  - 02-02"],
      ["depends_on: 02-01", "depends_on: [02-01, 02-02]", "depends_on: [02-01]"],
      ["depends_on:", 'depends_on: ["02-02"]', "depends_on: []"],
      ["type: execute", 'type: execute\ndepends_on: ["02-02"]', "type: execute\ndepends_on: []"],
    ]) {
      it(JSON.stringify(before), () => {
        for (const lineBreak of ["\n", "\r\n"]) {
          const file = (fields) => text(fields).replaceAll("\n", lineBreak);
          assert.equal(edited(file(before), add), file(added));
          assert.equal(edited(file(added), removeLast), file(removed));
        }
      });
    }

    it("and no other line, if words follow its brackets", () =>
      assert.equal(
        edited(text("depends_on: [02-01] first", "files_modified: [a.py]"), removeLast),
        text("depends_on: []", "files_modified: [a.py]"),
      ));

    it("or adds front matter", () =>
      assert.equal(edited("# Plan\n", add), '---\ndepends_on: ["02-02"]\n---\n# Plan\n'));
  });
});
