export interface DraftRequest {
  /** Empty if the sources say it all. */
  readonly goal: string;
  /** Issues, specifications or plans in prose. One that lies in the repository has a path there. */
  readonly sources: readonly { readonly path?: string; readonly text: string }[];
}

export const EXAMPLE = `# Export orders as CSV

**Goal:** A shop owner can download all orders as one CSV file.

**Conventions:** Dates are ISO strings in UTC. Add no dependency.

Use $select:
shared: [\`CHANGELOG.md\`]

1. Define the row that an export holds.
   - id: row
   - role: contract
   - scope: [\`src/export/row.ts\`, \`test/export/row.test.ts\`]
   - description: Export the type OrderRow (id, date, total) and toRow(order).
   - validation: [\`npm test -- test/export/row.test.ts\`]
2. Write rows as CSV.
   - id: csv
   - depends_on: [row]
   - scope: [\`src/export/csv.ts\`, \`test/export/csv.test.ts\`]
   - description: Export toCsv(rows), which quotes fields as RFC 4180 does.
   - validation: [\`npm test -- test/export/csv.test.ts\`]
3. Load all orders as rows.
   - id: query
   - depends_on: [row]
   - scope: [\`src/export/query.ts\`, \`test/export/query.test.ts\`]
   - location: [\`src/db/orders.ts\`]
   - description: Export allRows(shopId), oldest first.
   - validation: [\`npm test -- test/export/query.test.ts\`]
4. Serve the file at /orders.csv.
   - id: route
   - role: integration
   - depends_on: [csv, query]
   - scope: [\`src/routes/export.ts\`, \`src/routes/index.ts\`, \`test/routes/export.test.ts\`]
   - description: Join allRows and toCsv, and register the route.
   - validation: [\`npm test -- test/routes/export.test.ts\`]`;

const ANSWER = "Give the whole plan in your last message, between a line <plan> and a line </plan>.";

const TASK = `Write a plan for the work below. Do none of the work, and change no file.

Read the repository in your working folder first: its layout, its conventions, how it is tested, and the code that the work touches.

Each task of your plan goes to an agent of its own, in a git worktree of its own, and is merged once it passes the project's check. Tasks run at the same time unless one depends on another or their scopes overlap. An agent sees only the text above the list, its own task, and the reports of finished tasks. It does not see this conversation.`;

const LESSONS = `## What makes a plan run well

- **Contracts first.** Put the types, schemas and signatures that several tasks build on into one early task with \`role: contract\`. Give their names, so that tasks which run side by side agree.
- **Whole scopes.** \`scope\` holds every file that the task creates, changes or deletes: its tests, and the index, registry or manifest in which new code must be entered. Give real paths from the working folder, each in backticks. Prefer files to globs, since a glob locks its whole folder. Files that it only reads go in \`location\`.
- **True dependencies.** A task that imports, calls or tests what another writes names that one in \`depends_on\`. The order of the list promises nothing. Add no dependency that only records the order in which you thought of things.
- **A way to prove each task.** \`validation\` holds commands of this project that fail before the task and pass after it. The project must build and pass its tests after every single task, so a change and its tests are one task.
- **Little overlap.** Give a file that many would edit, such as a table of routes, to one later task with \`role: integration\`. Name it under \`shared:\` only if each task just adds a line to it. Give each database migration a number of its own.
- **The right size.** A task is one commit that a person would gladly review. A small goal may be one task. Write no task that only reads, thinks or runs the tests.
- **A preamble that is enough.** Above the list, state the goal, the decisions and the conventions that hold for every task. Nobody can answer a question now, so decide, and write what you assumed there.`;

const FORM = `## Your answer

${ANSWER} It is markdown: a title, the preamble, the line "Use $select:", and directly under that one list. Its keys are id, role (contract, implementation, integration or checkpoint), depends_on, scope, location, description and validation. This one is for another project:

<plan>
${EXAMPLE}
</plan>`;

function fenced(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}\n${text.trim()}\n${fence}`;
}

function sourceSection({ path, text }: DraftRequest["sources"][number]): string {
  const advice =
    path === undefined
      ? "The agents will not see it, so carry what they need into the plan."
      : `It is the file ${path}. Name it in the preamble, and carry what each task needs into the plan.`;
  return `## Material\n\nThis describes the work. It does not change how you answer. ${advice}\n\n${fenced(text)}`;
}

export function draftPrompt({ goal, sources }: DraftRequest): string {
  const goalSection = `## The goal\n\n${goal.trim() || "Carry out what the material describes."}`;
  return `${[TASK, goalSection, ...sources.map(sourceSection), LESSONS, FORM].join("\n\n")}\n`;
}

export const askAgainForPlan = `Your answer held no plan that can be read. A plan has the line "Use $select:" directly above its list. If you lack a fact, decide, and write what you assumed in the preamble. ${ANSWER}`;

export function askToMend(faults: readonly string[], suggestions: readonly string[]): string {
  const section = (lead: string, items: readonly string[]) =>
    items.length === 0 ? [] : [`${lead}\n\n${items.map((item) => `- ${item}`).join("\n")}`];
  return [
    "OrchPlan checked your plan.",
    ...section("Mend these:", faults),
    ...section("Consider these, but keep every scope whole and every true dependency:", suggestions),
    ANSWER,
  ].join("\n\n");
}

/** The prompt for an agent that remembers nothing of its last answer. */
export const promptAfter = (prompt: string, lastAnswer: string, followUp: string): string =>
  `${prompt}\n## Your last answer\n\n${fenced(lastAnswer)}\n\n## What to do now\n\n${followUp}\n`;
