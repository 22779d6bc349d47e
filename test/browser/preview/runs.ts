// A port for runs that the test steers, and states of a run to give it.
import { runOf, spansOf } from "../../support/runStates";

export class ScriptedRuns {
  readonly actions = [];
  readonly watched = [];
  log = "";
  activity = [];
  turns = [];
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

  async readLive(target, id) {
    return { turns: this.turns, task: id && { id, activity: this.activity, log: this.log } };
  }

  act(target, action) {
    this.actions.push(action);
    return this.answer();
  }

  show(run, more = {}) {
    this.run = run;
    for (const listener of this.listeners) listener({ run, canAct: this.canAct, ...more });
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

/** A task that the runner with the process id 7 holds. */
export const AT_WORK = { holderPid: 7, attempts: 1 };

/** A run of FIVE with one of each kind of trouble. */
export const troubledRun = (rest = {}) =>
  runOf(
    {
      format: "done",
      csv: { state: "running", ...AT_WORK, changed: ["package.json", "src/csv/index.ts"], log: "/logs/csv.log" },
      json: {
        state: "running",
        isByHand: true,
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
    { runnerPid: 7, conflicts: [{ tasks: ["csv", "json"], files: ["package.json"] }], ...rest },
  );

/** A run of FIVE in which a task of each kind waits for a person. */
export const waitingRun = (text = "Should dates be in <b>UTC</b>, or in the shop's own time zone?") =>
  runOf(
    {
      format: { state: "done", ...spansOf(14, "preparing 0.4, working 3, queued 0.2, checking 0.9") },
      csv: {
        state: "running",
        ...spansOf(9.5, "preparing 0.3, working 4, asking"),
        question: { text, claims: [{ path: ".github/workflows/ci.yml", reason: "the new tests need a step" }] },
      },
      json: {
        state: "running",
        ...spansOf(9.5, "preparing 0.3, working 3, checking 1, working 2, checking 1, review"),
        attempts: 2,
        changed: ["src/json/index.ts"],
      },
      xml: { state: "running", ...AT_WORK, ...spansOf(9.5, "preparing 0.3, working"), log: "/logs/xml.log" },
      command: "waiting",
    },
    { runnerPid: 7, longestChain: ["format", "xml"] },
  );
