import assert from "node:assert/strict";
import { brief } from "../../../server/src/runner/brief";
import { findTask } from "../../../server/src/planner/schedule/plan";
import { list, md, planOf, scoped, task, team } from "../../support/engine";

function briefOf(text, id, file = { path: "tasks.md", list: 1 }) {
  const plan = planOf(text);
  return brief(plan, findTask(plan, id), file);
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
        "description: Page the results.",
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

        Page the results.

        ## Builds on

        - ´schema´ (Do schema)

        ## Where to look

        - ´docs/api.md´

        ## What you may change

        - ´api/**´

        Except:

        - ´api/gen/**´

        Read anything, but change nothing else. If the work needs another file, stop and say which.

        ## What others hold

        These tasks run at the same time as yours. Leave their files alone.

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

        Report what you changed, and anything that you could not do.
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

  it("says so if the task has no scope, and asks for no verification that would be refused", () => {
    assert.match(briefOf(list(task("a")), "a"), /The task has no scope/);
    assert.doesNotMatch(briefOf(list(task("a")), "a"), /orchplan verify/);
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
