// OrchPlan ticks a task in one copy of a project, and the plan's own tool says what it makes of that.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { tickIn } from "../../../server/src/hosts/runs/tickPlan";
import { offline } from "../../support/audit/offline";
import { gitEnv, repositoryWith } from "../../support/git";
import { npmPackage } from "../../support/installed";
import { needingShell } from "../../support/runs";
import { folderWith } from "../../support/scratch";

async function toolOf(spec, name) {
  const program = join(npmPackage(spec), ".bin", name);
  const env = {
    PATH: process.env.PATH,
    HOME: folderWith(),
    CI: "1",
    DO_NOT_TRACK: "1",
    ...gitEnv,
    ...(await offline()),
  };
  return (cwd, ...args) => execFileSync(program, args, { cwd, env, encoding: "utf8", stdio: "pipe" });
}

const tick = (top, file, id, title) => tickIn(top, { file, root: "", list: 1 }, { id, title });

function copyOf(folder) {
  const copy = folderWith();
  cpSync(folder, copy, { recursive: true });
  return copy;
}

needingShell.describe("ticks, as the real tools read them", function () {
  this.timeout(900_000);

  it("Backlog.md gets the very edit that it makes itself", async () => {
    const backlog = await toolOf("backlog.md@1.52.0", "backlog");
    const ours = repositoryWith({ "README.md": "Shop\n" }).path;
    backlog(ours, "init", "Shop", "--defaults", "--integration-mode", "none");
    backlog(ours, "task", "create", "Add the cart", "--ac", "It keeps items", "--description", "Write src/cart.py.");
    backlog(ours, "task", "create", "Show the cart", "--dep", "1");
    const theirs = copyOf(ours);

    const [path, ...others] = tick(ours, "backlog", "task-1", "Add the cart");
    backlog(theirs, "task", "edit", "1", "--status", "Done");
    const textIn = (top) =>
      readFileSync(join(top, path), "utf8").replace(/(?<=updated_date: ')\d{4}-\d\d-\d\d \d\d:\d\d/, "");
    assert.deepEqual([textIn(ours), others], [textIn(theirs), []]);
    assert.deepEqual(backlog(ours, "task", "list", "--plain", "--status", "Done").match(/TASK-\d/gi), ["TASK-1"]);
  });

  it("OpenSpec counts the steps, and the group with its last task", async () => {
    const openspec = await toolOf("@fission-ai/openspec@1.13.2", "openspec");
    const file = "openspec/changes/cart/tasks.md";
    const top = folderWith({
      "openspec/changes/cart/proposal.md": "## Why\n\nGuests need a cart.\n",
      [file]:
        "## 1. Core\n\n- [ ] 1.1 Cart\n  - [ ] 1.1.1 Model\n    - [ ] Its test\n  - [ ] 1.1.2 View\n- [ ] 1.2 Guide\n",
    });
    const progressAfter = (id, title) => {
      assert.deepEqual(tick(top, file, id, title), [file]);
      const [{ completedTasks, totalTasks, status }] = JSON.parse(openspec(top, "list", "--json")).changes;
      return `${completedTasks} of ${totalTasks}, ${status}`;
    };
    assert.deepEqual(
      [progressAfter("1.1.1", "Model"), progressAfter("1.1.2", "View"), progressAfter("1.2", "Guide")],
      ["2 of 5, in-progress", "4 of 5, in-progress", "5 of 5, complete"],
    );
  });

  it("Task Master comes to the states that it gives itself, and offers the next task", async () => {
    const taskMaster = await toolOf("task-master-ai@0.43.1", "task-master");
    const file = ".taskmaster/tasks/tasks.json";
    const task = (id, title, more = {}) => ({
      id,
      title,
      description: title,
      status: "pending",
      priority: "medium",
      dependencies: [],
      ...more,
    });
    const tasks = [
      task(1, "Cart", { subtasks: [task(1, "Model"), task(2, "View")] }),
      task(2, "Guide", { dependencies: [1], subtasks: [] }),
    ];
    const ours = folderWith({
      [file]: JSON.stringify({ master: { tasks } }, null, 2),
      ".taskmaster/config.json": "{}",
    });
    const theirs = copyOf(ours);
    const statesIn = (top) =>
      JSON.parse(readFileSync(join(top, file), "utf8"))
        .master.tasks.flatMap((each) => [each, ...each.subtasks])
        .map(({ title, status }) => `${title} ${status}`);

    assert.deepEqual([tick(ours, file, "1.1", "Model"), tick(ours, file, "1.2", "View")], [[file], [file]]);
    taskMaster(theirs, "set-status", "--id=1.1,1.2", "--status=done");
    const states = ["Cart done", "Model done", "View done", "Guide pending"];
    assert.deepEqual([statesIn(ours), statesIn(theirs)], [states, states]);
    const printed = taskMaster(ours, "next", "--format", "json");
    assert.equal(JSON.parse(printed.slice(printed.indexOf("{\n"), printed.lastIndexOf("\n}") + 2)).task.title, "Guide");
  });
});
