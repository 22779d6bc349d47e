import assert from "node:assert/strict";
import { md } from "../../../support/engine";
import { exampleOf, readerOf } from "../../../support/formats";

const read = readerOf("kiro");

describe("Kiro", () => {
  const TASKS = md`
    - [ ] 1. Models
      - [ ] 1.1 Order
        - Create ´src/order.ts´
        - [ ] 1. Think
        - _Requirements: 2.1, 9.9_
      - [ ] 1.2 Refund
    - [ ] 2. Mail
    - [ ] 2.1 Receipt
    - [ ] 2.10 Reminder
  `;
  const withBlock = (json) => `${TASKS}\n\`\`\`json\n${json}\n\`\`\`\n`;

  it("plans the leaves in the order of the file, whatever the requirements say", () => {
    const { waves, dependsOn, scopes, findings, orchPlan } = read(TASKS);
    assert.deepEqual(
      [waves, dependsOn["1.1"], scopes["1.1"], findings],
      ["1.1 | 1.2 | 2.1 | 2.10", "", "src/order.ts", []],
    );
    assert.equal(orchPlan.tasks[0].workstream, "Models");
  });

  it("knows done, under way, queued and optional", () => {
    const { waves, done, plan } = read(
      "- [x] 1. A\n  - [x] 1.1 B\n  - [ ]* 1.2 C\n- [-] 2. D\n- [~] 3. E\n- [ ]* 4. F\n",
    );
    assert.deepEqual([done, waves], ["1.1 1.2", "2 | 3 | 4"]);
    assert.deepEqual(
      plan.tasks.filter(({ source }) => source.state === "under-way").map(({ id }) => id),
      ["2", "3"],
    );
    assert.equal(plan.tasks.at(-1).title, "F (optional)");
  });

  const shapes = [
    '{"waves": [{"id": 0, "tasks": ["1.2", "2.10"]}, {"id": 1, "tasks": ["1.1", "2.1", "7"]}]}',
    '{"waves": [{"wave": 1, "description": "x", "tasks": [1.2, 2.10]}, {"wave": 2, "tasks": [1.1, 2.1]}]}',
    '{"waves": [["1.2", "2.10"], ["1.1", "2.1"]]}',
    '{"graph": {"waves": {"a": {"tasks": [{"id": "1.2"}, {"id": "2.10"}]}, "b": ["task-1.1", "task-2.1"]}}}',
  ];
  for (const shape of shapes)
    it(`keeps the waves of ${shape}`, () => assert.equal(read(withBlock(shape)).waves, "1.2 2.10 | 1.1 2.1"));

  it("keeps the order inside a group that a wave names", () =>
    assert.equal(read(withBlock('{"waves": [{"tasks": [1, 2]}]}')).waves, "1.1 2.1 | 1.2 2.10"));

  it("puts a task that the waves leave out after those above it", () => {
    assert.equal(read(exampleOf("kiro")).waves, "1.2 2.1 | 2.2 | 3");
    assert.equal(read(withBlock('{"waves": [["1.1"], ["2.1", "2.10"]]}')).waves, "1.1 | 1.2 | 2.1 2.10");
  });

  it("parts the tasks of a wave whose paths collide, and says so", () => {
    const { waves, findings } = read('- [ ] 1. Add a/b.ts\n- [ ] 2. Edit a/b.ts\n```json\n{"waves": [[1, 2]]}\n```\n');
    assert.deepEqual([waves, findings], ["1 | 2", ["parallel_conflict: a/b.ts"]]);
  });

  it("sees no conflict between tasks that a wave keeps in order", () => {
    const text =
      '- [ ] 1. A\n- [ ] 1.1 Add a/b.ts\n- [ ] 1.2 Edit a/b.ts\n- [ ] 2. B\n```json\n{"waves": [[1, 2]]}\n```\n';
    assert.deepEqual(read(text).findings, []);
  });

  const stated = {
    "_Depends on: 1.2_": ["1.2", []],
    "**Dependencies:** Task 1": ["1.1 1.2", []],
    "Blocked by 1.1-1.2, 2.1": ["1.1 1.2 2.1", []],
    "Dependencies: none": ["", []],
    "Depends on: 2 new tables": ["", ["unread_dependency: Depends on: 2 new tables"]],
    "Depends on: 1.1, 7.7": ["1.1", ["unread_dependency: Depends on: 1.1, 7.7"]],
  };
  for (const [words, expected] of Object.entries(stated))
    it(`reads ${words}`, () => {
      const { dependsOn, findings } = read(`${TASKS}  - ${words}\n`);
      assert.deepEqual([dependsOn["2.10"], findings], expected);
    });

  it("runs neighbours marked (P) together", () =>
    assert.equal(read("- [ ] 1. (P) A\n- [ ] 2. (P) B\n- [ ] 3. C\n").waves, "1 2 | 3"));

  it("reads tasks that are headings", () => {
    const { done, waves } = read("## Task 1: A\n- [x] one\n## Task 2: B\n- [x] one\n- [ ] two\n");
    assert.deepEqual([done, waves], ["1", "2"]);
  });
});
