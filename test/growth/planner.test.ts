import { assertLinear } from "../support/steps";
import assert from "node:assert/strict";
import { formats } from "../../server/src/planner/formats";
import { toOrchPlan } from "../../server/src/planner/output/orchPlan";
import { list, planOf, scoped, task, team } from "../support/engine";
import { analysisIn } from "../support/folderPlans";
import { tasksOf, withSharedName, writers } from "../support/largePlans";

/** A quarter of this is still more than the 200 unknown ids that get a search for what was meant. */
const TASKS = 880;

let inputsMade = 0;

/** Names differ from input to input, so that no cache has seen any of them. */
const newPrefix = () => `n${100 + inputsMade++}x`;

function many(count: number, item: (index: number, name: (index: number) => string) => unknown) {
  const prefix = newPrefix();
  return Array.from({ length: count }, (_, index) => item(index, (number) => `${prefix}${number}`));
}

const after = (index, name) => (index > 0 ? [`depends_on: ${name(index - 1)}`] : []);
const select = (item) => (size) => ({ text: list(...many(size, (index, name) => item(index, name, size))) });
const lines = (path, item) => (size) => ({ path, text: many(size, item).join("\n") });

const SHAPES = {
  "tasks that have nothing in common": select((index, name) => scoped(name(index))),
  "a chain": select((index, name) => scoped(name(index), ...after(index, name))),
  "one cycle": select((index, name, size) => scoped(name(index), `depends_on: ${name((index + 1) % size)}`)),
  "tasks that all wait for one": select((index, name) => scoped(name(index), ...(index > 0 ? after(1, name) : []))),
  "tasks that all lock one file": select((index, name) => task(name(index), "scope: src/a.ts")),
  "a chain that locks one file": select((index, name) => task(name(index), "scope: src/a.ts", ...after(index, name))),
  "tasks without a scope": select((index, name) => task(name(index))),
  "tasks with one id": select((index, name) => task(name(0), `scope: ${name(index)}/`)),
  "unknown dependencies": select((index, name) => scoped(name(index), `depends_on: ${name(index)}-gone`)),
  "a chain of orchestrators": select((index, name) =>
    team(name(index), [scoped(`${name(index)}-a`)], ...after(index, name)),
  ),
  "spec-kit's parallel tasks on one file": lines(
    "specs/001-a/tasks.md",
    (index, name) => `- [ ] T${1000 + index} ${index % 10 ? "[P] " : ""}Edit src/a.ts for ${name(index)}`,
  ),
  "two phases of spec-kit": (size) =>
    lines(
      "specs/001-a/tasks.md",
      (index, name) =>
        `${index % (size / 2) ? "" : `\n## Phase ${index ? 2 : 1}: Work\n\n`}- [ ] T${1000 + index} [P] Add src/${name(index)}.ts`,
    )(size),
  "steps that each use the file of the last": lines(
    ".claude/plans/a.md",
    (index, name) =>
      `## Step ${index + 1}: Work\n\nCreate \`src/${name(index + 1)}.ts\`, using \`src/${name(index)}.ts\`.\n`,
  ),
};

describe("the work of planning grows with the file, not with its square", () => {
  for (const [shape, inputOf] of Object.entries(SHAPES))
    it(`for ${shape}`, () =>
      assertLinear(TASKS, (size) => {
        const { text, ...options } = inputOf(size);
        return () => assert.ok(planOf(text, options).tasks.length >= size);
      }));
});

const IN_EVERY_FORMAT = {
  "a chain": (number) => ({ files: [`src/part${number}.ts`], needs: number > 1 ? [number - 1] : [] }),
  "files that share a name": withSharedName,
};

describe("the work of planning grows with the tasks of every format", () => {
  it("that holds tasks", () => {
    const kinds = formats.filter(({ traits }) => !traits.isContext).map(({ kind }) => kind);
    assert.deepEqual(Object.keys(writers).sort(), kinds.sort());
  });

  for (const [kind, { path, filesOf }] of Object.entries(writers))
    for (const [shape, taskOf] of Object.entries(IN_EVERY_FORMAT))
      it(`for ${shape} in ${kind}`, () =>
        assertLinear(400, (size) => {
          const prefix = newPrefix();
          const renamed = (task) => ({ ...task, files: task.files.map((file) => file.replace("part", prefix)) });
          const files = filesOf(tasksOf(size, taskOf).map(renamed));
          return () => {
            const [plan] = analysisIn(files, path).plans;
            assert.deepEqual([plan.list.kind, plan.tasks.length], [kind, size]);
            toOrchPlan(plan, { locator: path, createdAt: new Date(0) });
          };
        }));
});
