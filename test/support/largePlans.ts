// Plans of any size in every format. A task is `{ number, files, needs }`, and `needs` holds numbers of tasks.
import { paths } from "./formats";

const quoted = (files) => files.map((file) => `\`${file}\``).join(", ");
const titleOf = ({ files }) => `Edit ${quoted(files)}`;
const named = (needs, name) => needs.map(name).join(", ");
const inWords = (needs, name) => (needs.length > 0 ? ` (depends on ${named(needs, name)})` : "");
const specKitId = (number) => `T${String(number).padStart(3, "0")}`;
const gsdId = (number) => `01-${String(number).padStart(2, "0")}`;

const inOneFile = (path, opening, write, closing = "") => ({
  path,
  filesOf: (tasks) => ({ [path]: opening + tasks.map(write).join("") + closing }),
});

const asJson = (path, key, write) => ({
  path,
  filesOf: (tasks) => ({ [path]: JSON.stringify({ [key]: tasks.map(write) }) }),
});

const inFolder = (path, nameOf, write) => ({
  path,
  filesOf: (tasks) => Object.fromEntries(tasks.map((task) => [`${path}/${nameOf(task)}`, write(task)])),
});

/** By `source.kind`. `path` is what to plan, and `filesOf` gives the texts by their paths. */
export const writers = {
  list: inOneFile(
    "tasks.md",
    "Use $select:\n",
    ({ number, files, needs }) =>
      `- Part\n  - id: t${number}\n  - scope: ${files.join(", ")}\n  - depends_on: [${named(needs, (each) => `t${each}`)}]\n`,
  ),
  "spec-kit": inOneFile(
    paths["spec-kit"],
    "# Tasks\n\n## Phase 1: All\n\n",
    (task) => `- [ ] ${specKitId(task.number)} [P] ${titleOf(task)}${inWords(task.needs, specKitId)}\n`,
  ),
  kiro: inOneFile(
    paths.kiro,
    "# Implementation Plan\n\n",
    (task) => `- [ ] ${task.number}. ${titleOf(task)}${inWords(task.needs, (each) => `task ${each}`)}\n`,
  ),
  openspec: inOneFile(
    paths.openspec,
    "## 1. All\n\n",
    (task) => `- [ ] 1.${task.number} ${titleOf(task)}${inWords(task.needs, (each) => `1.${each}`)}\n`,
  ),
  headings: inOneFile(
    paths.headings,
    "# Plan\n\n",
    ({ number, files, needs }) =>
      `### Task ${number}: Part\n**Files:** ${quoted(files)}\n**Depends on:** ${named(needs, (each) => `Task ${each}`) || "none"}\n`,
  ),
  steps: inOneFile(
    paths.steps,
    "# Plan\n\n",
    (task) => `## Step ${task.number}: ${titleOf(task)}${inWords(task.needs, (each) => `Step ${each}`)}\n`,
  ),
  slices: inOneFile(
    paths.slices,
    "---\nschema_version: 1\n---\n",
    ({ number, files, needs }) =>
      `## Part (s${number})\n\`\`\`yaml\nid: s${number}\ntitle: Part\nscope: [${files.join(", ")}]\n` +
      `dependencies: [${named(needs, (each) => `{type: blocks, depends_on_id: s${each}}`)}]\n\`\`\`\n`,
  ),
  cursor: inOneFile(
    paths.cursor,
    "---\ntodos:\n",
    (task) =>
      `  - id: t${task.number}\n    content: ${titleOf(task)}\n    dependencies: [${named(task.needs, (each) => `t${each}`)}]\n`,
    "---\n",
  ),
  beads: inOneFile(paths.beads, "", (task) => {
    const dependencies = task.needs.map((each) => ({ depends_on_id: `b-${each}` }));
    return `${JSON.stringify({ id: `b-${task.number}`, title: titleOf(task), dependencies })}\n`;
  }),
  "task-master": asJson(paths["task-master"], "tasks", (task) => ({
    id: task.number,
    title: titleOf(task),
    dependencies: task.needs,
  })),
  ralph: asJson(paths.ralph, "userStories", (task) => ({
    id: task.number,
    title: titleOf(task),
    dependsOn: task.needs,
  })),
  gsd: inFolder(
    ".planning/phases/01-all",
    ({ number }) => `${gsdId(number)}-PLAN.md`,
    ({ files, needs }) =>
      `---\nwave: 1\ndepends_on: [${named(needs, gsdId)}]\nfiles_modified: [${files.join(", ")}]\n---\n<objective>Part</objective>\n`,
  ),
  "backlog-md": inFolder(
    "backlog",
    ({ number }) => `tasks/task-${number} - Part.md`,
    (task) =>
      `---\nid: task-${task.number}\ntitle: ${titleOf(task)}\nstatus: To Do\ndependencies: [${named(task.needs, (each) => `task-${each}`)}]\n---\n`,
  ),
};

/** `make` gives what is particular to the task of a number, which counts from 1. */
export const tasksOf = (count, make = () => ({})) =>
  Array.from({ length: count }, (_, index) => ({ number: index + 1, files: ["a.ts"], needs: [], ...make(index + 1) }));

/** Every file is an `index.ts`, and some tasks shorten its path as prose does. */
export function withSharedName(number) {
  if (number % 50 === 0) return { files: ["index.ts"] };
  if (number % 10 === 0) return { files: [`part${number - 1}/src/index.ts`] };
  return { files: [`packages/part${number}/src/index.ts`], needs: number % 3 === 0 ? [number - 2] : [] };
}
