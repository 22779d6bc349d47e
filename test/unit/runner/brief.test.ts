import assert from "node:assert/strict";
import { promptsFor, readReport } from "../../../server/src/runner";
import { findTask } from "../../../server/src/planner/schedule/plan";
import { analysisOf, list, md, scoped, task, team } from "../../support/engine";
import { analysisIn } from "../../support/folderPlans";
import { BROKEN, RunInMemory, turnOf } from "../../support/runInMemory";

function briefOf(text, id, file = { path: "tasks.md", list: 1 }) {
  const { plans, sources } = analysisOf(text);
  return promptsFor(plans[0], findTask(plans[0], id), file, { sources }).brief;
}
const section = (text, heading) =>
  text
    .split("\n## ")
    .find((part) => part.startsWith(heading))
    ?.slice(heading.length)
    .trim();

describe("a brief", () => {
  it("has the goal, where to look, the task's paths, the others' paths and the validation", () => {
    const text = list(
      scoped("schema"),
      task(
        "api",
        "depends_on: schema",
        "scope: [`api/**`, `!api/gen/**`]",
        "location: docs/api.md",
        "validation: npm test",
      ),
      task("web", "depends_on: schema", "scope: web/, app.ts"),
      scoped("later", "depends_on: api"),
    );
    assert.equal(
      briefOf(text, "api"),
      md`
        # Task ´api´: Do api

        This is one task of the plan ´tasks.md´. Do only this one.

        ## Where to look

        - ´docs/api.md´

        ## Builds on

        - ´schema´ (Do schema)

        ## What you may change

        - ´api/**´

        Except:

        - ´api/gen/**´

        Read anything. If the work needs another file, change it and claim it with a ´Needs´ line. A lockfile may change with its manifest. Remove your scratch files.

        Unless they are named here, a person must allow any change to the plan, CI workflows, git hooks, agents' settings or ´.env´ files.

        ## What others hold

        These tasks run at the same time as yours. Leave their files alone if you can.

        - ´web´ (Do web): ´web´, ´app.ts´

        ## Before you finish

        These commands must pass:

        ´´´sh
        npm test
        ´´´

        Check that you stayed in scope. If you have committed, add ´--base´ and the branch that you started from.

        ´´´sh
        orchplan verify --root . tasks.md api
        ´´´

        Do not use ´git stash´: all worktrees share one stash, so you could take another task's work.

        Report what you changed, and anything that you could not do.

        End your last message with these lines. The first two are optional, and may be repeated.

        ´´´text
        Needs: <a file outside your list that you changed> - <why>
        Note: <a fact that later tasks should know>
        Outcome: <done, unchanged or blocked>
        ´´´

        Say ´done´ if the task is complete, and ´unchanged´, with the reason, if it needed no change. Say ´blocked´ if you have a question or could not finish: a person then reads your message and answers.
      `,
    );
  });

  const nested = list(team("web", [scoped("x"), scoped("y"), scoped("z", "depends_on: x")]), scoped("api"));

  it("gives a subtask its siblings' paths and those beside its orchestrator", () => {
    assert.match(
      section(briefOf(nested, "x"), "What others hold"),
      /\n\n- `y` \(Do y\): `y`\n- `api` \(Do api\): `api`$/,
    );
    assert.match(briefOf(nested, "x"), /It is part of `web`/);
  });

  it("gives an orchestrator its waves", () => {
    assert.match(section(briefOf(nested, "web"), "Subtasks"), /Wave 1:\n\n- `x`.*\n- `y`.*\n\nWave 2:\n\n- `z`.*$/);
  });

  it("says so if the task has no scope", () => {
    assert.match(briefOf(list(task("a")), "a"), /The task has no scope/);
  });

  it("warns of a task that cannot be scheduled", () => {
    assert.match(briefOf(list(scoped("a", "depends_on: nope")), "a"), /not scheduled\. It depends on "nope"/);
  });

  it("keeps a file name and an id out of the shell's hands", () => {
    const text = briefOf(list(task('"-a $(b)"', "scope: a/")), "-a $(b)", { path: "my tasks.md", list: 2 });
    assert.ok(text.includes("\norchplan verify --root . --list 2 -- 'my tasks.md' '-a $(b)'\n"), text);
  });

  it("keeps backticks inside their code", () => {
    const text = briefOf(list(task("a", 'scope: ["a`b"]', 'validation: ["echo ``` x"]')), "a");
    assert.ok(text.includes("- `` a`b ``") && text.includes("````sh\necho ``` x\n````"), text);
  });

  it("does not grow with the wave", () => {
    const many = Array.from({ length: 500 }, (_, index) => scoped(`t${index}`));
    assert.match(section(briefOf(list(...many), "t0"), "What others hold"), /`t40`\n- and 459 more$/);
  });
});

describe("a brief has what holds for its task, and nothing of another task's", () => {
  const lines = (...rows) => `${rows.join("\n")}\n`;
  const json = (value) => JSON.stringify(value, undefined, 2);
  const existing = (folder, ...names) => Object.fromEntries(names.map((name) => [`${folder}/${name}`, "Text.\n"]));
  const issue = (id, more) => JSON.stringify({ id, title: id, status: "open", ...more });
  const childOf = (id) => ({ dependencies: [{ type: "parent-child", depends_on_id: id }] });
  const card = (id, text, ...fields) => ({
    [`backlog/tasks/task-${id} - A.md`]: lines("---", `id: task-${id}`, `title: Card ${id}`, ...fields, "---", text),
  });
  const slice = (id, ...fields) =>
    lines(`## A (${id})`, "```yaml", `id: ${id}`, "title: A", "status: open", ...fields, "```");
  const phase = ".planning/phases/02-cart";

  // Each word that starts with "Keep" must be in the brief, and none that starts with "Other".
  const cases = {
    "a $select list": {
      path: "tasks.md",
      text: `# Cart\n\nKeepGoal.\n\n${list(team("o", [scoped("a")], "description: KeepParent"), scoped("b", "description: OtherTask"))}`,
      id: "a",
    },
    "spec-kit": {
      path: "specs/001-cart/tasks.md",
      text: lines(
        ...["# Tasks", "**Tests**: KeepConvention", "## Phase 1: Setup", "**Purpose**: OtherPurpose", "- [ ] T001 A"],
        ...["## Phase 2: User Story 1", "**Goal**: KeepGoal", "- [ ] T002 [US1] B"],
      ),
      id: "t002",
      companions: {
        ...existing("specs/001-cart", "contracts/a.yaml", "data-model.md", "plan.md", "spec.md"),
        ...existing(".specify/memory", "constitution.md"),
      },
    },
    Kiro: {
      path: ".kiro/specs/cart/tasks.md",
      text: lines(
        ...["# Implementation Plan", "", "KeepGoal.", "", "- [ ] 1. KeepGroup", "  - [ ] 1.1 A", "    - KeepStep"],
        ...["    - _Requirements: KeepRequirement_", "- [ ] 2. B", "  - OtherStep"],
      ),
      id: "1.1",
      companions: existing(".kiro/specs/cart", "design.md", "requirements.md"),
    },
    OpenSpec: {
      path: "openspec/changes/cart/tasks.md",
      text: lines("## 1. OtherGroup", "- [ ] 1.1 A", "## 2. KeepGroup", "- [ ] 2.1 B"),
      id: "2.1",
      companions: existing("openspec/changes/cart", "design.md", "proposal.md"),
    },
    "task headings": {
      path: "docs/plans/cart.md",
      text: lines(
        ...["# Cart", "**Goal:** KeepGoal", "### Task 1: A", "**Files:** `a.py`", "", "KeepStep."],
        ...["### Task 2: B", "**Files:** `b.py`", "", "OtherStep."],
      ),
      id: "1",
    },
    "a plan of steps": {
      path: ".claude/plans/cart.md",
      text: lines(
        ...["# Plan: Cart", "## Context", "KeepGoal.", "## Steps", "### Step 1: A", "KeepStep in `src/a.py`."],
        ...["### Step 2: B", "OtherStep in `src/b.py`.", "## Verification", "KeepCheck."],
      ),
      id: "1",
    },
    Cursor: {
      path: ".cursor/plans/cart_1.plan.md",
      text: lines(
        ...[
          "---",
          "name: Cart",
          "overview: KeepGoal",
          "todos:",
          "  - id: a",
          "    content: KeepTask",
          "    status: pending",
        ],
        ...["---", "KeepConvention."],
      ),
      id: "a",
    },
    Ralph: {
      path: "ralph/prd.json",
      text: json({
        description: "KeepGoal",
        userStories: [{ id: "US-1", title: "A", acceptanceCriteria: ["KeepCriterion"], priority: 1, passes: false }],
      }),
      id: "us-1",
      companions: existing("ralph", "progress.txt"),
    },
    "Task Master": {
      path: ".taskmaster/tasks/tasks.json",
      text: json({
        master: {
          tasks: [
            {
              ...{ id: 1, title: "A", status: "pending", description: "KeepParent", details: "KeepParentDetails" },
              subtasks: [
                { id: 1, title: "B", status: "pending", details: "KeepDetails", testStrategy: "KeepTest" },
                { id: 2, title: "C", status: "pending", details: "OtherDetails" },
              ],
            },
          ],
        },
      }),
      id: "1.1",
      companions: existing(".taskmaster/docs", "prd.txt"),
    },
    beads: {
      path: ".beads/issues.jsonl",
      text: lines(
        issue("s-1", { issue_type: "epic", description: "KeepEpic" }),
        issue("s-2", { ...childOf("s-1"), design: "KeepDesign", acceptance_criteria: "KeepCriterion" }),
        issue("s-3", { ...childOf("s-1"), description: "OtherIssue" }),
      ),
      id: "s-2",
    },
    slices: {
      path: "SLICES.md",
      text: `# Slices\n\nKeepGoal.\n\n${slice("sl-1", "description: KeepSlice")}${slice("sl-2", "description: OtherSlice")}`,
      id: "sl-1",
    },
    GSD: {
      path: phase,
      files: {
        [`${phase}/02-01-PLAN.md`]: lines(
          "---",
          "wave: 1",
          "---",
          "<objective>A</objective>",
          "<action>KeepStep</action>",
        ),
        ".planning/ROADMAP.md": lines("### Phase 1: A", "OtherGoal", "### Phase 2: B", "**Goal**: KeepGoal"),
      },
      id: "02-01",
      companions: { ...existing(phase, "02-CONTEXT.md"), ...existing(".planning", "PROJECT.md") },
    },
    "Backlog.md": {
      path: "backlog",
      files: {
        ...card("1", "## Description\n\nKeepParent", "status: To Do"),
        ...card("1.1", "## Acceptance Criteria\n\n- [ ] #1 KeepCriterion", "status: To Do", "parent_task_id: task-1"),
        ...card("2", "## Description\n\nOtherCard", "status: To Do"),
      },
      id: "task-1.1",
    },
  };

  for (const [format, { path, text, files = { [path]: text }, id, companions = {} }] of Object.entries(cases)) {
    it(`in ${format}`, () => {
      const { plans, sources, options } = analysisIn({ ...files, ...companions }, path);
      const context = { sources, workspace: options.workspace };
      const { brief } = promptsFor(plans[0], findTask(plans[0], id), { path, list: 1 }, context);
      const pointers = Object.keys(companions).map((each) => `\`${each.replace(/(?<=contracts\/).*/, "")}\``);
      const wanted = [
        `\`${path}\``,
        ...Object.values(files)
          .join()
          .match(/Keep\w+/g),
        ...pointers,
      ];
      assert.deepEqual(
        wanted.filter((each) => !brief.includes(each)),
        [],
        brief,
      );
      assert.doesNotMatch(brief, /Other[A-Z]/);
    });
  }
});

describe("a brief in a run", () => {
  function briefIn({ situation: { states, sources, written, journal } }, id) {
    const context = { sources, written, journal, entries: states.entries };
    return promptsFor(states.plan, findTask(states.plan, id), { path: "tasks.md", list: 1 }, context).brief;
  }

  /** `a` and `b` have landed with these words, and `c`, which depends on `a`, is held. */
  function runAfter(words) {
    const run = new RunInMemory(list(scoped("a"), scoped("b"), scoped("c", "depends_on: a"))).mark("c", "held");
    run.run({ turn: (id) => turnOf({ says: `${words[id]}\nOutcome: done` }) });
    return run;
  }

  it("has its dependencies' reports and files, and the notes of every landed task", () => {
    const text = briefIn(runAfter({ a: "I wrote the store.", b: "I wrote the page.\nNote: dates are in UTC" }), "c");
    assert.match(section(text, "Builds on"), /^- `a` \(Do a\), which changed `a\/file`\n[^]*\n> I wrote the store\.$/);
    assert.match(section(text, "Notes from tasks that have landed"), /From `b`:\n\n> - dates are in UTC$/);
    assert.doesNotMatch(text, /I wrote the page/);
  });

  it("quotes, bounds and masks what other agents said, and an echo of it says nothing", () => {
    const key = `ghp_${"a1B2".repeat(9)}`;
    const text = briefIn(runAfter({ a: `## Orders\nUse ${key}.\n${"word ".repeat(700)}`, b: "Note: one" }), "c");
    assert.ok(text.length < 4000 && !text.includes(key) && text.includes("\n> ## Orders"), text);
    const { outcome, claims, notes } = readReport(text);
    assert.deepEqual([outcome, claims, notes], [undefined, [], []]);
  });

  it("has the agent's question and the reply", () => {
    const run = new RunInMemory(list(scoped("a")));
    run.run({ turn: () => turnOf({ says: "Commas or tabs?\nOutcome: blocked" }) });
    run.command("reply", "a", "Tabs.");
    assert.match(section(briefIn(run, "a"), "The last attempt"), /> Commas or tabs\?[^]*says:\n\n> Tabs\.$/);
  });

  it("says why the last attempt did not land", () => {
    const run = new RunInMemory(list(scoped("a")), { settings: { check: "npm test" } });
    run.run({ check: (ids) => (ids.length > 0 ? BROKEN : undefined) });
    assert.match(section(briefIn(run, "a"), "The last attempt"), /Your work did not land\.\n\nIt broke\./);
  });
});
