import assert from "node:assert/strict";
import { list, scoped, task } from "../support/engine";
import { eventually } from "../support/eventually";
import { specKitTasks, TASK_MASTER_PATH, taskMasterFile, taskMasterTag } from "../support/planFixtures";
import { useEditor, watchingClient } from "./editor";

const sound = list(scoped("a"), scoped("b"));
const faulty = list(task("a", "scope: a", "depends_on: nothing"));
const tags = { master: taskMasterTag(["done"], ["pending", 1]), later: taskMasterTag(["pending"]) };

describe("the plans of a workspace", () => {
  const editor = useEditor({
    capabilities: { ...watchingClient, experimental: { orchplan: { plans: true } } },
    files: {
      "README.md": "# No plan\n\n- [ ] A wish\n",
      "docs/release.md": faulty,
      "specs/001-orders/tasks.md": specKitTasks("x", " ", " "),
      [TASK_MASTER_PATH]: taskMasterFile(tags),
      ".gitignore": "out/\n",
      "out/copy.md": sound,
      "node_modules/tool/plan.md": sound,
      "worktree/.git": "gitdir: /project/.git/worktrees/worktree\n",
      "worktree/plan.md": sound,
    },
  });
  const listed = () => editor.server.notified.get("orchplan/plansChanged")?.plans ?? [];
  const brief = ({ format, done, tasks, errors, warnings }) => `${format} ${done}/${tasks} ${errors + warnings}`;
  /** Waits until the plan of this name reads so, or is gone. */
  const until = (name, expected?) =>
    eventually(() => {
      const plan = listed().find((each) => each.name === name);
      assert.equal(plan && brief(plan), expected);
      return plan;
    });

  it("are found with no document open, but not in ignored folders or in worktrees", async () => {
    await eventually(() =>
      assert.deepEqual(Object.fromEntries(listed().map((plan) => [plan.name, brief(plan)])), {
        "release.md": "$select 0/1 1",
        "001-orders": "spec-kit 1/3 0",
        "tasks.json: master": "Task Master 1/2 0",
        "tasks.json: later": "Task Master 0/1 0",
      }),
    );
    const [{ uri, code, range }] = (await until("release.md", "$select 0/1 1")).findings;
    assert.deepEqual([uri, code, range.start.line], [editor.uriOf("docs/release.md"), "unknown_deps", 4]);
    assert.equal((await until("001-orders", "spec-kit 1/3 0")).place.range.start.line, 5);
    assert.deepEqual(editor.server.published, []);
  });

  it("follow files as they come, change and go", async () => {
    await editor.change("specs/002-mail/tasks.md", specKitTasks(" ", " "));
    await until("002-mail", "spec-kit 0/2 0");
    await editor.change("specs/002-mail/tasks.md", specKitTasks("x", "x"));
    await until("002-mail", "spec-kit 2/2 0");
    await editor.change("specs/002-mail");
    await until("002-mail");
  });

  it("follow unsaved edits, and the disk again when those are dropped", async () => {
    const { uri } = await editor.open(sound, editor.uriOf("docs/release.md"));
    await until("release.md", "$select 0/2 0");
    await editor.open("No list", uri);
    await until("release.md");
    await editor.open(sound, uri);
    await until("release.md", "$select 0/2 0");
    await editor.open("No list", uri);
    await until("release.md");
    await editor.server.close(uri);
    await until("release.md", "$select 0/1 1");
  });

  it("follow the project's files and settings", async () => {
    await editor.change("style.md", list(task("a", "scope: src/comopnents")));
    await until("style.md", "$select 0/1 0");
    await editor.change("src/components/button.ts", "");
    await until("style.md", "$select 0/1 1");
    await editor.change(".orchplan.json", '{ "ignore": ["style.md"] }');
    await until("style.md");
    await editor.change(".gitignore", "");
    await until("copy.md", "$select 0/2 0");
  });

  it("include one that is too broken to read", async () => {
    await editor.change(TASK_MASTER_PATH, taskMasterFile(tags).slice(0, -20));
    assert.equal((await until("tasks.json", "undefined 0/0 1")).findings[0].code, "invalid_syntax");
  });
});
