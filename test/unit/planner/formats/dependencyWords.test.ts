import assert from "node:assert/strict";
import { edited } from "../../../support/engine";
import { planOfFiles } from "../../../support/randomPlans";

/** Each gives a plan of four tasks whose third ends in `words`, in which `#1` stands for the first task's id. */
const formats = {
  "specs/1/tasks.md": { id: (n) => `T00${n}`, task: (n, words) => `- [ ] T00${n} Part ${words}` },
  ".kiro/specs/shop/tasks.md": { id: (n) => `1.${n}`, task: (n, words) => `- [ ] 1.${n} Part ${words}` },
  "openspec/changes/shop/tasks.md": { id: (n) => `1.${n}`, task: (n, words) => `- [ ] 1.${n} Part ${words}` },
  "docs/plans/shop.md": { id: (n) => `Task ${n}`, task: (n, words) => `### Task ${n}: Part ${words}\n**Files:** a.ts` },
};

function textOf(path, words) {
  const { id, task } = formats[path];
  return [1, 2, 3, 4].map((n) => task(n, n === 3 ? words.replace(/#(\d)/g, (_, to) => id(to)) : "")).join("\n");
}

describe("one grammar of dependencies in words", () => {
  const corpus = {
    "(depends on #1)": "1",
    "(Depends on: #1, #2)": "1 2",
    "(blocked by #1 and #4)": "1 4",
    "(waits for #1-#2)": "1 2",
    "(depends on #1 (the model), #2)": "1 2",
    "(depends on #1 for types, #2 for data)": "1 2",
    "; depends on **#2**": "2",
    "(depends on #1; blocks #4)": "1",
    "(depends on #1, but not #2)": "1",
    "(depends on #2 of the billing spec)": "",
    "which does not depend on #1": "",
    "must pass after #4": "",
    "(it waits for 1.2 seconds)": "",
    "(Dependencies: 2 new tables)": "",
  };
  for (const [words, numbers] of Object.entries(corpus))
    it(`reads "${words}" alike in every format`, () => {
      const waits = Object.keys(formats).map((path) =>
        planOfFiles({ [path]: textOf(path, words) })
          .tasks[2].dependsOn.map(({ token }) => token.value.at(-1))
          .join(" "),
      );
      assert.deepEqual(waits, [numbers, numbers, numbers, numbers]);
    });

  it("reads a list of hundreds of ids to its end", () => {
    const ids = Array.from({ length: 500 }, (_, index) => `T${1000 + index}`);
    const text = [...ids.map((id) => `- [ ] ${id} Part`), `- [ ] T2000 Join (depends on ${ids.join(", ")})`].join("\n");
    assert.equal(planOfFiles({ "specs/1/tasks.md": text }).tasks.at(-1).dependsOn.length, 500);
  });

  for (const path of ["specs/1/tasks.md", "openspec/changes/shop/tasks.md", "docs/plans/shop.md"])
    it(`removes one reference in ${path}, and keeps the remark on another`, () => {
      const text = textOf(path, "(depends on #1 (the model), #2)");
      const { list, tasks } = planOfFiles({ [path]: text });
      const without = (index) =>
        edited(text, list.editor.removeDependencies(tasks[2].source, [tasks[2].source.dependsOn[index]]));
      assert.deepEqual(
        [without(1), without(0)],
        [textOf(path, "(depends on #1 (the model))"), textOf(path, "(depends on #2)")],
      );
    });
});
