import { assertLinear } from "../support/steps";
import assert from "node:assert/strict";
import { list, planOf, scoped, task, team } from "../support/engine";
import { bead, BEADS_PATH, TASK_MASTER_PATH, taskMasterFile, taskMasterTag } from "../support/planFixtures";

/** A quarter of this is still more than the 200 unknown ids that get a search for what was meant. */
const TASKS = 880;

let inputsMade = 0;

/** `count` items. `name` differs from input to input, so that no cache has seen any of them. */
function many(count: number, item: (index: number, name: (index: number) => string) => unknown) {
  const prefix = `n${100 + inputsMade++}x`;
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
  "task headings": lines(
    "docs/plans/a.md",
    (index, name) =>
      `### Task ${index + 1}: Work\nFiles: src/${name(index)}.py\n${index ? `Depends on: Task ${index}\n` : ""}`,
  ),
  "a chain in Task Master": (size) => ({
    path: TASK_MASTER_PATH,
    text: taskMasterFile(taskMasterTag(...many(size, (index) => (index > 0 ? ["pending", index] : ["pending"])))),
  }),
  "a chain in Beads": lines(BEADS_PATH, (index, name) => bead(name(index), ...(index > 0 ? [name(index - 1)] : []))),
};

describe("the work of planning grows with the file, not with its square", () => {
  for (const [shape, inputOf] of Object.entries(SHAPES))
    it(`for ${shape}`, () =>
      assertLinear(TASKS, (size) => {
        const { text, ...options } = inputOf(size);
        return () => assert.ok(planOf(text, options).tasks.length >= size);
      }));
});
