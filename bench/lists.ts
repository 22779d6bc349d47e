/** The same numbers on every run. */
export function seededRandom(seed) {
  let state = seed;
  const next = () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
  for (let warm = 0; warm < 8; warm++) next();
  return (below) => Math.floor(next() * below);
}

/** A project-like graph: up to two dependencies a task, and a fifth of the tasks also touch one of a few shared files. */
export function projectGraph(count, seed = 1) {
  const random = seededRandom(seed);
  return Array.from({ length: count }, (_, index) => ({
    id: `task-${index}`,
    needs: index === 0 ? [] : [...new Set(Array.from({ length: random(3) }, () => `task-${random(index)}`))],
    scope: [`src/module-${index}/**`, ...(random(5) === 0 ? [`shared/file-${random(Math.ceil(count / 20))}.ts`] : [])],
  }));
}

/** Harder to schedule: every task touches two or three of a small pool of files. */
export function contestedGraph(count, seed) {
  const random = seededRandom(seed);
  return projectGraph(count, seed).map((task) => ({
    ...task,
    needs: task.needs.slice(0, random(2)),
    scope: Array.from({ length: 2 + random(2) }, () => `src/file-${random(Math.ceil(count * 0.6))}.ts`),
  }));
}

const shape = (make) => (count) =>
  Array.from({ length: count }, (_, index) => ({
    id: `task-${index}`,
    needs: [],
    scope: [`src/module-${index}/**`],
    ...make(index),
  }));

export const shapes = {
  "a chain": shape((index) => ({ needs: index > 0 ? [`task-${index - 1}`] : [] })),
  "all independent": shape(() => ({})),
  "all on one lock": shape(() => ({ scope: ["src/shared.ts"] })),
  "all without scope": shape(() => ({ scope: [] })),
};

export const asList = (tasks) =>
  [
    "Use $select to plan:",
    ...tasks.flatMap(({ id, needs, scope }, index) => [
      `- Build part ${index} of the product.`,
      `  - id: ${id}`,
      ...(scope.length > 0 ? [`  - scope: [${scope.map((entry) => `\`${entry}\``).join(", ")}]`] : []),
      ...(needs.length > 0 ? [`  - depends_on: [${needs.join(", ")}]`] : []),
    ]),
    "",
  ].join("\n");

export const asWorkflow = (tasks) =>
  [
    "on: push",
    "jobs:",
    ...tasks.flatMap(({ id, needs }, index) => [
      `  ${id}:`,
      "    runs-on: ubuntu-latest",
      ...(needs.length > 0 ? [`    needs: [${needs.join(", ")}]`] : []),
      "    steps:",
      `      - run: echo part ${index}`,
    ]),
    "",
  ].join("\n");

/** Ordinary markdown, with lists and code but no task list. */
export const prose = (characters) => {
  const section =
    "## Notes\n\nSome words about `code`, with [a link](docs/page.md) and *emphasis*.\n\n- [ ] One point\n- Another\n\n```sh\nnpm test\n```\n\n";
  return section.repeat(Math.ceil(characters / section.length));
};

/** Phases of ten tasks, as spec-kit writes them: each task names its file in its text, and most are marked parallel. */
export function asSpecKit(tasks) {
  const idOf = (index) => `T${String(index + 1).padStart(3, "0")}`;
  const lines = tasks.flatMap(({ needs }, index) => {
    const phase = Math.floor(index / 10) + 1;
    const heading = index % 10 === 0 ? ["", `## Phase ${phase}: User Story ${phase} (Priority: P${phase})`, ""] : [];
    const awaited = needs.map((id) => idOf(Number(id.replace("task-", ""))));
    const mark = index % 10 < 7 ? "[P] " : "";
    const order = mark || awaited.length === 0 ? "" : ` (depends on ${awaited.join(", ")})`;
    const words = `Build part ${index} of the product in src/module-${phase}/part${index}.ts${order}`;
    return [...heading, `- [ ] ${idOf(index)} ${mark}[US${phase}] ${words}`];
  });
  return ["# Tasks: The product", ...lines, ""].join("\n");
}
