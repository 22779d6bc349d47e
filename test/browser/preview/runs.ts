// A port for runs that the test steers, and states of a run to give it.

export const minutesAgo = (minutes: number) => new Date(Date.now() - minutes * 60_000).toISOString();

/** `tasks` gives each id its state, or its fields. A task that has begun gets a worktree and a time. */
export function runOf(tasks: Record<string, string | { state: string; strayDetails?: { path: string }[] }>, rest = {}) {
  const all = Object.entries(tasks).map(([id, given]) => {
    const fields = typeof given === "string" ? { state: given } : given;
    const byState = {
      running: { startedAt: minutesAgo(3.2), worktree: `/trees/${id}` },
      failed: { startedAt: minutesAgo(9), endedAt: minutesAgo(2), worktree: `/trees/${id}` },
      done: { startedAt: minutesAgo(14), endedAt: minutesAgo(9.5), commit: "c0ffee", changed: [`src/${id}.ts`] },
    }[fields.state];
    const strays = fields.strayDetails?.map(({ path }) => path) ?? [];
    return { id, title: id, agent: "worker", changed: [], strays, strayDetails: [], ...byState, ...fields };
  });
  const workers = all.filter(({ agent }) => agent === "worker");
  const progress = { waiting: 0, ready: 0, running: 0, failed: 0, held: 0, done: 0, total: workers.length };
  for (const { state } of workers) progress[state]++;
  return {
    file: "/project/tasks.md",
    list: 1,
    hasRun: true,
    base: "main",
    startedAt: minutesAgo(15),
    tasks: all,
    conflicts: [],
    orphans: [],
    progress,
    finished: progress.done === progress.total,
    warnings: [],
    ...rest,
  };
}

export class ScriptedRuns {
  readonly actions = [];
  readonly watched = [];
  log = "";
  /** What becomes of each action. */
  answer = async () => {};
  private readonly listeners = new Set<(overlay) => void>();

  constructor(
    private run = undefined,
    private readonly canAct = true,
  ) {}

  watch(target, listener) {
    this.watched.push(target);
    this.listeners.add(listener);
    listener({ run: this.run, canAct: this.canAct });
    return { dispose: () => this.listeners.delete(listener) };
  }

  async readLog() {
    return this.log;
  }

  act(target, action) {
    this.actions.push(action);
    return this.answer();
  }

  show(run) {
    this.run = run;
    for (const listener of this.listeners) listener({ run, canAct: this.canAct });
  }
}

export const FIVE = `Use $select to plan:
1. Define the export format
   - id: format
   - role: contract
   - scope: ["docs/export.md"]
2. Write the CSV exporter
   - id: csv
   - depends_on: [format]
   - scope: ["src/csv"]
3. Write the JSON exporter
   - id: json
   - depends_on: [format]
   - scope: ["src/json"]
4. Write the XML exporter
   - id: xml
   - depends_on: [format]
   - scope: ["src/xml"]
5. Add the export command
   - id: command
   - depends_on: [csv, json, xml]
`;

/** A run of FIVE with one of each kind of trouble. */
export const troubledRun = (rest = {}) =>
  runOf(
    {
      format: "done",
      csv: { state: "running", changed: ["package.json", "src/csv/index.ts"], log: "/logs/csv.log" },
      json: {
        state: "running",
        changed: ["README.md", "package.json", "src/json/index.ts"],
        strayDetails: [{ path: "README.md", heldBy: [], text: "No task holds it." }],
      },
      xml: {
        state: "failed",
        attempts: 2,
        changed: ["src/xml/index.ts"],
        failure: {
          kind: "check",
          text: 'The check failed, so "xml" did not land.',
          output: "1 failing\n  <b>escapes</b>",
        },
        log: "/logs/xml.log",
      },
      command: { state: "waiting", reason: 'It waits for "csv", "json" and "xml".' },
    },
    { conflicts: [{ tasks: ["csv", "json"], files: ["package.json"] }], ...rest },
  );
