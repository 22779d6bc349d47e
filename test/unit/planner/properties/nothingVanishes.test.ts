import fc from "fast-check";
import assert from "node:assert/strict";
import { followedTasks } from "../../../../server/src/planner/schedule/task";
import { analysisOf } from "../../../support/engine";
import { paths } from "../../../support/formats";
import { seeded } from "../../../support/randomLists";

const json = JSON.stringify;
const fenced = (...rows) => ["```yaml", ...rows, "```"].join("\n");

/**
 * Untidy ways to write the task `id`, whose title has the word `part<id>`, and to make it depend on the task `100`.
 * `join` puts the records in a file, after that task.
 */
const untidy = {
  "task-master": {
    join: (records) => `{"master": {"tasks": [{"id": 100, "title": "First"},\n${records.join(",\n")}]}}`,
    records: [
      (id, more) => `{"id": ${id}, "title": "part${id}"${more}}`,
      (id, more) => `{"title": "part${id}"${more}}`,
      (id, more) => `{"id": 50, "title": "part${id}", "status": "Later"${more}}`,
      (id, more) => `[{"id": ${id}, "title": "part${id}"${more}}]`,
      (id, more) => `{"id": ${id}, "title": "Group", "subtasks": [null, {"id": 1, "title": "part${id}"${more}}]}`,
      (id, more) => `{"id": ${id}, "title": "Group", "subtasks": {"1": {"title": "part${id}"${more}}}}`,
      (id, more) => `{"id": ${id}, "subtasks": [{"title": "part${id}"${more}}], "subtasks": []}`,
    ],
    dependencies: [
      ...[[100], ["100"], 100, "100, 100", [{ id: 100 }], [[100]], [null], [{ task: 100 }], ["#100"]].map(
        (value) => `, "dependencies": ${json(value)}`,
      ),
      ', "depends_on": [100]',
      ', "blockedBy": [100]',
      ', "dependencies": [100], "dependencies": []',
    ],
  },
  beads: {
    join: (records) => ['{"id": "100", "title": "First"}', ...records].join("\n"),
    records: [
      (id, more) => `{"id": "${id}", "title": "part${id}"${more}}`,
      (id, more) => `{"title": "part${id}"${more}}`,
      (id, more) => `  {"id": "50", "title": "part${id}", "status": "later"${more},}`,
      (id, more) => `[{"id": "${id}", "title": "part${id}"${more}}]`,
    ],
    dependencies: [
      ...[
        [{ depends_on_id: "100", type: "Blocks" }],
        [{ depends_on_id: "100" }],
        [{ id: "100", type: "blocks" }],
        [{ depends_on: "100", type: "waits-for" }],
        { depends_on_id: "100", type: "conditional-blocks" },
        ["100"],
        100,
      ].map((value) => `, "dependencies": ${json(value)}`),
      ', "deps": ["100"]',
      ', "dependencies": ["100"], "dependencies": []',
    ],
  },
  slices: {
    join: (records) => [`## First (100)\n${fenced("id: 100", "title: First")}`, ...records].join("\n\n"),
    records: [
      (id, more) => `## Slice (${id})\n${fenced(`id: ${id}`, `title: part${id}`, more)}`,
      (id, more) => `## Slice (${id})\n${fenced(`title: part${id}`, more)}`,
      (id, more) => `### Slice ${id}\n${fenced(`title: part${id}`, "status: open", more)}`,
      (id, more) => `**Slice (${id})**\n${fenced(`id: ${id}`, `title: part${id}`, more)}`,
      (id, more) => `## Slice (${id})\nid: ${id}\ntitle: part${id}\n${more}`,
      (id, more) => `## Slice (${id})\n${fenced("note: first")}\n${fenced(`id: ${id}`, `title: part${id}`, more)}`,
    ],
    dependencies: [
      "dependencies: [{type: blocks, depends_on_id: 100}]",
      "Dependencies:\n  - 100",
      "dependencies: [{type: blocks, id: 100}]",
      "depends_on: [100]",
      "blocked-by: 100",
    ],
  },
};

for (const [kind, { join, records, dependencies }] of Object.entries(untidy))
  it(`in an untidy ${kind} file, each task and dependency is read or has a finding`, () => {
    const row = fc.tuple(fc.constantFrom(...records), fc.constantFrom(...dependencies));
    const property = fc.property(fc.array(row, { minLength: 1, maxLength: 4 }), (rows) => {
      const written = rows.map(([record, dependency], index) => record(index + 1, dependency));
      const text = join(written);
      const { plans, findings } = analysisOf(text, { path: paths[kind] });
      for (const [index, record] of written.entries()) {
        const start = text.indexOf(record);
        const isReported = findings.some(({ span }) => start <= span.start && span.start < start + record.length);
        const task = plans[0].tasks.find(({ title }) => title === `part${index + 1}`);
        const awaited = task ? [...task.dependsOn.flatMap(({ targets }) => targets), ...followedTasks(task)] : [];
        assert.ok(isReported || awaited.some(({ id }) => id === "100"), record);
      }
    });
    fc.assert(property, seeded(60));
  });
