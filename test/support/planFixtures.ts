// Small plans of other tools, for tests of the editor.

/** The path and text of one task of a Backlog.md folder. */
export function backlogTask(number, { dependsOn = [], status = "To Do", id = `task-${number}` } = {}) {
  const frontMatter = [
    `id: ${id}`,
    `title: Part ${number}`,
    `status: ${status}`,
    `dependencies: [${dependsOn.join(", ")}]`,
    `modified_files: [src/part-${number}.ts]`,
  ];
  return {
    path: `backlog/tasks/task-${number} - Part-${number}.md`,
    text: `---\n${frontMatter.join("\n")}\n---\n\n## Description\n\nBuild part ${number}.\n`,
  };
}

/** The path and text of one plan of a GSD phase. */
export function gsdPlan(id, { wave = 1, dependsOn = [], files = [`src/${id}.ts`] } = {}) {
  const frontMatter = [
    `wave: ${wave}`,
    `depends_on: [${dependsOn.join(", ")}]`,
    `files_modified: [${files.join(", ")}]`,
  ];
  return {
    path: `.planning/phases/01-login/${id}-PLAN.md`,
    text: `---\n${frontMatter.join("\n")}\n---\n\n<objective>\nBuild part ${id}\n</objective>\n`,
  };
}

export const filesOf = (...members) => Object.fromEntries(members.map(({ path, text }) => [path, text]));

export const TASK_MASTER_PATH = ".taskmaster/tasks/tasks.json";

/** Each task is `[status, ...dependencies]`, and has its position as its id. */
export const taskMasterTag = (...tasks) => ({
  tasks: tasks.map(([status, ...dependencies], index) => ({
    id: index + 1,
    title: `Part ${index + 1}`,
    status,
    dependencies,
  })),
});

export const taskMasterFile = (tags) => JSON.stringify(tags, null, 2);

export const BEADS_PATH = ".beads/issues.jsonl";

export const bead = (id, ...blockers) =>
  `${JSON.stringify({ id, title: id, status: "open", dependencies: blockers.map((depends_on_id) => ({ depends_on_id, type: "blocks" })) })}\n`;

export const specKitTasks = (...boxes) =>
  `# Tasks\n\n## Phase 1: Setup\n\n${boxes.map((box, index) => `- [${box}] T00${index + 1} Add src/part-${index}.py\n`).join("")}`;
