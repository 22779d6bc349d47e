import assert from "node:assert/strict";
import { format } from "prettier";
import { ticksOf } from "../../../server/src/runner/planTicks";
import { filesToCreate, textDigestOf } from "../../../server/src/runner/taskText";
import { list, md, task } from "../../support/engine";
import { EXAMPLE_PLANS, EXAMPLES } from "../../support/examplePlans";
import { analysisIn } from "../../support/folderPlans";

function digestsIn(texts, path) {
  const { plans, sources } = analysisIn(texts, path);
  return plans[0].tasks.map((each) => textDigestOf(sources, each));
}
const lastDigest = (path, text) => digestsIn({ [path]: text }, path).at(-1);

const headed = (...body) =>
  ["# Plan", "### Task 1: Start", "**Files:** `s.js`", "", "### Task 2: Add it", ...body, ""].join("\n");
const GSD = ".planning/phases/01-a/01-01-PLAN.md";
const gsd = (head, body) => `---\n${head}\n---\n<objective>\nAdd it.\n</objective>\n${body}\n`;
const BACKLOG = "backlog/tasks/task-1 - A.md";
const backlog = (head, body) => `---\nid: task-1\ntitle: A\nstatus: To Do\n${head}\n---\n## Description\n\n${body}\n`;

describe("the digest of a task's text", () => {
  it("never changes, since commits keep it", () => {
    assert.equal(lastDigest("t.md", list("- a")), "af63dc4c8601ec8c");
    assert.equal(lastDigest("t.md", list("- Foo_bar!")), lastDigest("t.md", list("- Foo bar")));
    assert.equal(lastDigest("t.md", list("- foobar")), "85944171f73967e8");
  });

  for (const path of EXAMPLE_PLANS)
    it(`outlasts ticks, CRLF and a formatter in ${path}`, async () => {
      const analysis = analysisIn(EXAMPLES, path);
      const [plan] = analysis.plans;
      const ticks = ticksOf(
        analysis,
        plan,
        plan.tasks.map((each) => ({ task: each })),
        new Date(),
      );
      const rewritten = async (change) => ({
        ...EXAMPLES,
        ...Object.fromEntries(
          await Promise.all(analysis.sources.files.map(async (file) => [file.path, await change(file)])),
        ),
      });
      const formatted = (file) =>
        file.path.endsWith(".jsonl")
          ? file.text
          : format(file.text, { filepath: file.path, proseWrap: "never", useTabs: true });
      for (const texts of [
        { ...EXAMPLES, ...Object.fromEntries(ticks.map((tick) => [tick.path, tick.text])) },
        await rewritten(({ text }) => text.replaceAll("\n", "\r\n")),
        await rewritten(formatted),
      ])
        assert.deepEqual(digestsIn(texts, path), digestsIn(EXAMPLES, path));
    });

  it("leaves out the scope, the dependencies and the numbers", () => {
    for (const [path, ...versions] of [
      ["t.md", list(task("a", "scope: a/")), list(task("b"), task("a", "scope: b/", "depends_on: b"))],
      [
        "plan.md",
        headed("**Files:**", "- Create: `a.js`", "", "1. Write it as in Task 1."),
        headed(
          "**Depends on:** Task 1",
          "",
          "**Files:**",
          "- Create: `a.js`",
          "- Modify: `b.js`",
          "",
          "3. Write it as in Task 7.",
        ),
      ],
      [
        "specs/a/tasks.md",
        "- [ ] T001 Add it",
        "- [x] T001 B\n- [ ] T002 C\n- [ ] T007 [P] Add it (depends on T001, T002)",
      ],
      [GSD, gsd("wave: 1", "<files>a</files> Do."), gsd("wave: 2\nfiles_modified: [b]", "<files>a, b</files> Do.")],
      [
        BACKLOG,
        backlog("", "- [ ] #1 Do."),
        backlog("labels: [x]", "- [x] #2 Do.\n\n## Implementation Notes\n\nDid it."),
      ],
    ])
      assert.equal(new Set(versions.map((text) => lastDigest(path, text))).size, 1, path);
  });

  it("changes with what the task asks for", () => {
    for (const [path, ...versions] of [
      [
        "t.md",
        ...["a < b", "a > b", "a > b\n  - validation: make", "a > b\n  - Then c"].map((text) => list(`- Test ${text}`)),
      ],
      [
        "plan.md",
        ...["Write it.", "Write it as CSV.", "**After:** it is 1", "**After:** it is 2"].map((text) =>
          headed("**Files:** `a.js`", "", text),
        ),
      ],
      [GSD, gsd("wave: 1", "<action>One</action>"), gsd("wave: 1", "<action>Two</action>")],
      [BACKLOG, backlog("", "- [ ] #1 One"), backlog("", "- [ ] #1 Two")],
    ])
      assert.equal(new Set(versions.map((text) => lastDigest(path, text))).size, versions.length, path);
  });
});

describe("the files that a task is to create", () => {
  function created(path, text) {
    const { plans, sources } = analysisIn({ [path]: text }, path);
    return plans[0].tasks.flatMap((each) => filesToCreate(each, sources));
  }

  it("are those that a list of files calls new", () => {
    const files = md`
      **Files:**
      - Create: ´a.js´, ´src/a.js´
      - Modify: ´lib/a.js´
      - ´b.js´ (new)
      - Create: ´src/gen/*.js´
      - Create: ´c.js´ (optional)
      - Create: ´d.js´ (as in ´lib/a.js´)
      - Test: ´test/a.js´
    `;
    assert.deepEqual(created("plan.md", headed(files)), ["a.js", "src/a.js", "b.js", "d.js"]);
  });

  it("are those that prose plainly says to create, with their folder", () => {
    const titles = [
      "Create `src/a.py`",
      "[P] [US1] Create the User model in src/b.py",
      "Create tests for src/no1.py",
      "Create a branch and update the version in src/no2.py",
      "Update src/no3.py",
      "Create no4.py",
      "Create src/no5.py or src/no6.py",
      "Create src/no7.py if it is needed",
    ];
    const text = titles.map((title, index) => `- [ ] T00${index + 1} ${title}`).join("\n");
    assert.deepEqual(created("specs/a/tasks.md", text), ["src/a.py", "src/b.py"]);
  });
});
