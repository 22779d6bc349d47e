// Random plans in every format. To add a format, add its entry to `writers`: the properties then run over it.
import fc from "fast-check";
import { groupBy } from "../../server/src/base/collections";
import { requirePlan } from "../../server/src/planner/analysis";
import { analysisOf } from "./engine";

/**
 * A draft is `{ number, file, needs, state, parallel, phase }`. `number` counts from 1, `needs` holds earlier numbers,
 * `file` may be undefined, and `phase` never falls. A writer leaves out what its format cannot say.
 */
export const drafts = (maxLength = 8) =>
  fc
    .array(
      fc.record({
        file: fc.constantFrom(undefined, ..."aabcdefg".split("").map((name) => `src/${name}.ts`)),
        needs: fc.array(fc.nat(), { maxLength: 2 }),
        state: fc.constantFrom(...Array(7).fill("open"), "done", "under-way", "held"),
        parallel: fc.constantFrom(true, true, false),
        startsPhase: fc.constantFrom(true, false, false, false),
      }),
      { minLength: 1, maxLength, size: "max" },
    )
    .map((rows) => {
      let phase = 1;
      return rows.map(({ needs, startsPhase, ...rest }, index) => ({
        ...rest,
        number: index + 1,
        needs: index > 0 ? [...new Set(needs.map((need) => (need % index) + 1))] : [],
        phase: (phase += Number(startsPhase && index > 0)),
      }));
    });

const lines = (...rows) => `${rows.flat(Infinity).filter(Boolean).join("\n")}\n`;
const box = ({ state }) => (state === "done" ? "[x]" : "[ ]");
const title = ({ file }) => (file ? `Edit \`${file}\`` : "Think it over");
const phasesOf = (tasks) => [...groupBy(tasks, ({ phase }) => phase)];
const padded = (number, width) => String(number).padStart(width, "0");
const issueStatus = { open: "open", done: "closed", "under-way": "in_progress", held: "deferred" };
const blocks = (id) => ({ type: "blocks", depends_on_id: id });

/** Each gives the files of a plan. The first is the one to open. */
export const writers = {
  list: (tasks) => ({
    "tasks.md": lines(
      "Use $select: skip_done: true",
      tasks.map((task) => [
        `- ${box(task)} Part ${task.number}`,
        `  - id: n${task.number}`,
        task.file && `  - scope: [${task.file}]`,
        `  - depends_on: [${task.needs.map((need) => `n${need}`)}]`,
      ]),
    ),
  }),

  "spec-kit": (tasks) => ({
    "specs/001-shop/tasks.md": lines(
      phasesOf(tasks).map(([phase, members]) => [
        `## Phase ${phase}: Work`,
        members.map((task) => {
          const needs = task.needs.map((need) => `T${padded(need, 3)}`).join(", ");
          return `- ${box(task)} T${padded(task.number, 3)} ${task.parallel ? "[P] " : ""}${title(task)}${needs && ` (depends on ${needs})`}`;
        }),
      ]),
    ),
  }),

  kiro: (tasks) => ({
    ".kiro/specs/shop/tasks.md": lines(
      tasks.map((task) => `- ${task.state === "under-way" ? "[-]" : box(task)} ${task.number}. ${title(task)}`),
      "```json",
      JSON.stringify({
        waves: phasesOf(tasks).map(([id, members]) => ({ id, tasks: members.map(({ number }) => `${number}`) })),
      }),
      "```",
    ),
  }),

  // The tasks of every second phase are the subtasks of one.
  "task-master"(tasks) {
    const status = { open: "pending", done: "done", "under-way": "in-progress", held: "deferred" };
    const idOf = ({ number, phase }) => (phase % 2 ? `${number}` : `${100 + phase}.${number}`);
    const record = (task) => ({
      id: task.number,
      title: title(task),
      status: status[task.state],
      dependencies: task.needs.map((need) => idOf(tasks[need - 1])),
    });
    const records = phasesOf(tasks).flatMap(([phase, members]) =>
      phase % 2 ? members.map(record) : { id: 100 + phase, title: "Group", subtasks: members.map(record) },
    );
    return { ".taskmaster/tasks/tasks.json": JSON.stringify({ master: { tasks: records } }) };
  },

  // Each phase is an epic, and every second one is blocked by the one before.
  beads: (tasks) => ({
    ".beads/issues.jsonl": lines(
      [
        ...phasesOf(tasks).map(([phase]) => ({
          id: `e-${phase}`,
          issue_type: "epic",
          dependencies: phase % 2 ? [] : [blocks(`e-${phase - 1}`)],
        })),
        ...tasks.map((task) => ({
          id: `s-${task.number}`,
          title: title(task),
          status: issueStatus[task.state],
          dependencies: [
            { type: "parent-child", depends_on_id: `e-${task.phase}` },
            ...task.needs.map((need) => blocks(`s-${need}`)),
          ],
        })),
      ].map((record) => JSON.stringify(record)),
    ),
  }),

  slices: (tasks) => ({
    "SLICES.md": lines(
      tasks.map(({ number, file, state, needs }) => [
        `## Part (sl-${number})`,
        "```yaml",
        `id: sl-${number}\ntitle: Part\nstatus: ${issueStatus[state]}`,
        file && `scope: [${file}]`,
        `dependencies: ${JSON.stringify(needs.map((need) => blocks(`sl-${need}`)))}`,
        "```",
      ]),
    ),
  }),

  headings: (tasks) => ({
    "docs/plans/shop.md": lines(
      "# Shop",
      tasks.map((task) => [
        `### Task ${task.number}: Part`,
        task.file ? `**Files:**\n- Modify: \`${task.file}\`` : "**Files:** none",
        !task.parallel && `**Depends on:** ${task.needs.map((need) => `Task ${need}`).join(", ") || "none"}`,
        `\n- ${box(task)} **Step 1: Do it**\n`,
      ]),
    ),
  }),

  openspec: (tasks) => ({
    "openspec/changes/shop/tasks.md": lines(
      phasesOf(tasks).map(([phase, members]) => [
        `## ${phase}. Group`,
        members.map((task) => `- ${box(task)} ${phase}.${task.number} ${title(task)}`),
      ]),
    ),
  }),

  cursor: (tasks) => ({
    ".cursor/plans/shop.plan.md": lines(
      "---\ntodos:",
      tasks.map((task) => [
        `  - id: n${task.number}\n    content: Part ${task.number}: ${title(task)}`,
        `    status: ${{ open: "pending", done: "completed", "under-way": "in_progress", held: "blocked" }[task.state]}`,
        !task.parallel && `    dependencies: [${task.needs.map((need) => `n${need}`)}]`,
      ]),
      "---",
    ),
  }),

  ralph(tasks) {
    const userStories = tasks.map(({ number, file, state, needs, parallel }) => ({
      id: `US-${number}`,
      title: "Part",
      priority: number,
      passes: state === "done",
      filesToModify: file && [file],
      dependsOn: parallel ? undefined : needs.map((need) => `US-${need}`),
    }));
    return { "prd.json": JSON.stringify({ userStories }, null, 2) };
  },

  steps: (tasks) => ({
    ".claude/plans/shop.md": lines(
      "# Shop\n\n## Files to change\n\n- `src/a.ts`\n",
      tasks.map(
        (task) => `## Step ${task.number}: ${title(task)}${task.state === "done" ? " (done)" : ""}\n\nDo it.\n`,
      ),
    ),
  }),

  gsd: (tasks) =>
    Object.fromEntries(
      tasks.flatMap(({ number, file, needs, state, phase }) => {
        const stem = `.planning/phases/01-shop/01-${padded(number, 2)}`;
        const fields = `wave: ${phase}\ndepends_on: [${needs.map((need) => `01-${padded(need, 2)}`)}]\nfiles_modified: [${file ?? ""}]`;
        const plan = [`${stem}-PLAN.md`, lines("---", fields, "---", "<objective>", "Part", "</objective>")];
        return state === "done" ? [plan, [`${stem}-SUMMARY.md`, "Done.\n"]] : [plan];
      }),
    ),

  "backlog-md": (tasks) =>
    Object.fromEntries(
      tasks.map(({ number, file, needs, state }) => [
        `backlog/tasks/task-${number} - Part.md`,
        lines(
          "---",
          `id: task-${number}\ntitle: Part\nstatus: ${{ done: "Done", "under-way": "In Progress" }[state] ?? "To Do"}`,
          `dependencies: [${needs.map((need) => `task-${need}`)}]\nmodified_files: [${file ?? ""}]`,
          "---",
        ),
      ]),
    ),
};

export const planOfFiles = (files, options = {}) => requirePlan(analysisOfFiles(files, options));

export function analysisOfFiles(files, options = {}) {
  const paths = Object.keys(files);
  const namesIn = (folder) =>
    paths
      .filter((path) => path.startsWith(`${folder}/`))
      .map((path) => /^[^/]*\/?/.exec(path.slice(folder.length + 1))[0]);
  const workspace = { read: (path) => files[path], list: (folder) => [...new Set(namesIn(folder))] };
  return analysisOf(files[paths[0]], { path: paths[0], workspace, ...options });
}

export const planOptions = fc.record({
  cap: fc.constantFrom(Infinity, Infinity, 2, 3),
  parallel: fc.boolean(),
});
