import assert from "node:assert/strict";
import { basename, join } from "node:path";
import { check, plan } from "../../server/src/index";
import { orchplan } from "../support/cli";
import { folderWith } from "../support/scratch";
import { list, scoped, task } from "../support/engine";
import { assertValidPlan } from "../support/schema";

describe("the library", () => {
  const text = `\uFEFF${list("- Fix `package.json`", "- Fix `src/a.ts`", scoped("b", "depends_on: nope"))}`;
  const widths = (source, options) => assertValidPlan(plan(source, options)).waves.map(({ tasks }) => tasks.length);

  it("gives what the command line prints", () => {
    const path = join(folderWith({ ".git/HEAD": "", "src/a.ts": "", "docs/tasks.md": text }), "docs/tasks.md");
    const printed = (command) => JSON.parse(orchplan([command, path, "--format=json"]).stdout);
    assert.deepEqual(check(text, { path }), printed("check"));
    assert.deepEqual(
      { ...assertValidPlan(plan(text, { path })), created_at: "" },
      { ...printed("plan"), created_at: "" },
    );
  });

  it("looks at the disk only where it is pointed", () => {
    const scopes = (options?) => plan(text, options).tasks.map(({ scope }) => scope);
    assert.deepEqual(scopes(), [[], []]);
    assert.deepEqual(scopes({ root: folderWith({ "src/a.ts": "" }) }), [[], ["src/a.ts"]]);
  });

  it("follows the project file, and reports its faults", () => {
    const codes = (config) => {
      const root = folderWith({ ".orchplan.json": config });
      return check(list(task("a")), { path: join(root, "tasks.md"), root }).map(
        ({ file, severity }) => `${basename(file)} ${severity}`,
      );
    };
    assert.deepEqual(codes('{"severity": {"missing_scope": "error"}}'), ["tasks.md error"]);
    assert.deepEqual(codes('{"ignore": ["tasks.md"]}'), []);
    assert.match(codes("{").at(-1), /^\.orchplan\.json /);
  });

  it("takes the plan options", () => {
    const capped = list("cap: 1", scoped("a"), scoped("b"), scoped("c"));
    assert.deepEqual(widths(capped, { cap: "auto" }), [3]);
    assert.deepEqual(widths(capped, { maxTasks: 2 }), [1, 1]);
    assert.deepEqual(widths(`${capped}\n# Two\n${list(task("a"), task("b"))}`, { list: 2, assumeDisjoint: true }), [2]);
  });

  it("refuses what it cannot do", () => {
    assert.throws(() => plan("Hello"), { name: "Refusal", message: /^No task list/ });
    for (const options of [{ cap: 0 }, { cap: NaN }, { maxTasks: 1.5 }, { list: 0 }, { list: 2 }])
      assert.throws(() => plan(text, options), { name: "Refusal" });
    assert.throws(() => check(Buffer.from(text) as never), /as a string/);
  });

  it("finds nothing in a text without a list", () => assert.deepEqual(check("Hello"), []));
});
