import assert from "node:assert/strict";
import { join } from "node:path";
import { orchplan } from "../support/cli";
import { textsUnder } from "../support/folderPlans";
import { EXAMPLES } from "../support/formats";
import { folderWith } from "../support/scratch";

const PHASE = ".planning/phases/01-orders";
const examples = textsUnder(EXAMPLES);
const portable = (path) => path.replaceAll("\\", "/");

function answer(cwd, ...args) {
  return JSON.parse(orchplan([...args, "--format=json"], { cwd, env: { SOURCE_DATE_EPOCH: "0" } }).stdout);
}

describe("a plan over many files on the command line", () => {
  it("is the same whether its folder or a member is named", () => {
    for (const [folder, member, kind] of [
      [PHASE, `${PHASE}/01-03-PLAN.md`, "gsd"],
      ["backlog", "backlog/tasks/task-3 - Send-a-receipt.md", "backlog-md"],
    ]) {
      const plan = answer(EXAMPLES, "plan", folder);
      assert.deepEqual([plan.source.kind, portable(plan.source.locator), plan.waves.length], [kind, folder, 2]);
      assert.deepEqual(answer(EXAMPLES, "plan", member), plan);
      assert.deepEqual(answer(join(EXAMPLES, folder), "plan", ".").waves, plan.waves);
    }
  });

  const last = `${PHASE}/01-04-PLAN.md`;
  const faulty = { ...examples, [last]: examples[last].replace('"01-03"', "3") };
  const placesIn = (cwd, ...paths) =>
    answer(cwd, "check", ...paths).map(({ file, line }) => `${portable(file)}:${line}`);

  it("has each finding once, in its own file, however many members are named", () => {
    const cwd = folderWith(faulty);
    for (const paths of [[PHASE], [`${PHASE}/01-01-PLAN.md`], [`${PHASE}/01-02-PLAN.md`, last, ".planning"]])
      assert.deepEqual(placesIn(cwd, ...paths), [`${last}:5`]);
    assert.match(orchplan(["check", PHASE], { cwd }).stdout, /^ 5 \| depends_on: \["01-02", 3\]$/m);
  });

  it("has no findings in a member that the project file ignores", () => {
    const cwd = folderWith({ ...faulty, ".orchplan.json": '{"ignore": ["*-04-PLAN.md"]}' });
    assert.deepEqual(placesIn(cwd, PHASE), []);
  });
});
