import { appendTo } from "../../base/collections";
import { Refusal } from "../../base/refusal";
import { series } from "../../base/text/words";
import { isFolder } from "../files";
import type { Machine, Row } from "../machine";
import { parseJson } from "../reading/json";
import { originOf } from "../reading/passage";
import type { SavedRecord } from "../reading/record";
import { textAt, timeAt } from "../reading/values";
import { HOUR } from "../schedule/schedule";
import type { RunHistory, SavedTask, TaskRun } from "../task";
import type { Inventory } from "./owner";

/** What the Codex app keeps beside the files: its own copy of each automation, and the runs. */
export interface CodexDatabase {
  readonly file: string;
  /** False when there is no database, or it has no table of automations that can be read. */
  readonly listsAutomations: boolean;
  readonly rows: ReadonlyMap<string, Row>;
  readonly runs: ReadonlyMap<string, readonly Row[]>;
}

export async function readCodexDatabase(machine: Machine, home: string, inventory: Inventory): Promise<CodexDatabase> {
  const file = machine.path.join(home, "sqlite", "codex-dev.db");
  const database = { file, listsAutomations: false, rows: new Map<string, Row>(), runs: new Map<string, Row[]>() };
  if (!machine.stat(file)) {
    if (isFolder(machine, machine.path.join(home, "automations")))
      inventory.limit(`Codex's runs were not seen: there is no database at ${file}.`);
    return database;
  }
  inventory.looked(file);
  try {
    const tables = await machine.tables(file, ["automations", "automation_runs"]);
    database.listsAutomations = tables.has("automations");
    for (const row of tables.get("automations") ?? []) database.rows.set(textAt(row, "id") ?? "", row);
    for (const run of tables.get("automation_runs") ?? [])
      appendTo(database.runs, textAt(run, "automation_id") ?? "", run);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    inventory.limit(`Codex's runs and its own copy of each task were not seen: ${error.message}.`);
  }
  return database;
}

/** A row in the shape of an automation file. */
export function asRecord({ file }: CodexDatabase, row: Row): SavedRecord {
  const quoted = textAt(row, "cwds")?.match(/"(?:[^"\\\p{Cc}]|\\["\\/]|\\u[\da-f]{4})*"/giu) ?? [];
  const cwds = quoted.map((cwd) => JSON.parse(cwd) as string);
  return parseJson({ file, text: JSON.stringify({ ...row, cwds }) });
}

function runOf(row: Row): TaskRun {
  const status = textAt(row, "status") ?? "";
  const summary = textAt(row, "inbox_summary");
  // The app also archives runs that never started, so an archived run counts only if it left a result.
  const succeeded = ["PENDING_REVIEW", "ACCEPTED"].includes(status) || (status === "ARCHIVED" && summary !== undefined);
  return {
    at: timeAt(row, "created_at"),
    outcome: status === "FAILED" ? "failed" : succeeded ? "succeeded" : "fired",
    evidence: `the app records it as ${status}${summary ? `: ${summary}` : ""}`,
  };
}

const isRunning = (run: Row | undefined): boolean => ["RUNNING", "IN_PROGRESS"].includes(textAt(run, "status") ?? "");

function historyOf(task: SavedTask, row: Row | undefined, runRows: readonly Row[]): RunHistory {
  const started = (run: Row | undefined) => timeAt(run, "created_at") ?? 0;
  const sorted = runRows.toSorted((a, b) => started(a) - started(b));
  const latest = sorted.at(-1);
  const firedAt = timeAt(row, "last_run_at") ?? 0;
  // The user can delete a run, and then only the task's own stamp remains.
  const unlisted = firedAt > started(latest) + HOUR;
  const running = isRunning(latest) && !unlisted;
  const runs = (running ? sorted.slice(0, -1) : sorted).map(runOf);
  if (unlisted) runs.push({ at: firedAt, outcome: "fired", evidence: "the app records no result" });
  return {
    runs,
    records: latest && !unlisted ? "every" : row && "last_run_at" in row ? "last" : undefined,
    // Pausing, resuming and changing the rule all move this stamp.
    activeSince: task.editedAt,
    runningSince: running ? timeAt(latest, "created_at") : undefined,
  };
}

/** The app schedules from its database, so a file that was put there by hand may never run. */
function unknownToApp(task: SavedTask, database: CodexDatabase): SavedTask {
  const certain = database.rows.size > 0;
  const fact = certain
    ? `The app's database holds other tasks but not "${task.id}", so the app may not know of this file and may never run it.`
    : `The app's database holds no task at all. Either the app has not read "${task.id}", or this version keeps its tasks elsewhere.`;
  const message = `${fact} Open the task in the Codex app and save it.`;
  return {
    ...task,
    saved: { answer: "unknown", evidence: "Its file is there, but the app's database does not hold it." },
    schedulerFindings: [{ code: "owner_mismatch", severity: certain ? undefined : "info", at: task.at, message }],
  };
}

const sameText = (a: string, b: string): boolean =>
  a.replaceAll("\r\n", "\n").trim() === b.replaceAll("\r\n", "\n").trim();

const ruleParts = (rule: string): string =>
  rule
    .replace(/RRULE:/i, "")
    .split(/[;\s]+/)
    .filter(Boolean)
    .sort()
    .join();

/** Adds the app's side to a task that was read from its file. */
export function withDatabaseRecords(task: SavedTask, database: CodexDatabase): SavedTask {
  const row = database.rows.get(task.id);
  const [prompt, status, rule] = ["prompt", "status", "rrule"].map((column) => textAt(row, column));
  const otherPrompt = prompt !== undefined && !sameText(prompt, task.prompt?.text ?? "");
  const otherRule = rule !== undefined && ruleParts(rule) !== ruleParts(task.schedule?.rule ?? "");
  const otherState = status !== undefined && (status === "ACTIVE") !== (task.state === "active");
  const differences = [otherPrompt && "prompt", otherRule && "schedule", otherState && "status"].filter(
    (difference) => difference !== false,
  );
  const history = historyOf(task, row, database.runs.get(task.id) ?? []);
  if (!row && database.listsAutomations) return unknownToApp({ ...task, history }, database);
  if (differences.length === 0) return { ...task, dueAt: timeAt(row, "next_run_at"), history };
  const scheduledAlike = !otherRule && !otherState;
  const runs = history.runs.map((run): TaskRun =>
    otherPrompt && run.outcome === "succeeded"
      ? { ...run, outcome: "fired", evidence: "it may have used the database's prompt" }
      : run,
  );
  return {
    ...task,
    saved: otherPrompt ? { answer: "unknown", evidence: "The app's database holds another prompt." } : task.saved,
    dueAt: scheduledAlike ? timeAt(row, "next_run_at") : undefined,
    history: { ...history, runs, records: scheduledAlike ? history.records : undefined },
    schedulerFindings: [
      {
        code: "owner_mismatch",
        at: otherPrompt && task.prompt ? originOf(task.prompt) : task.at,
        message: `The app's database has another ${series(differences)} for "${task.id}" than this file, and either may win. Open the task in the Codex app and save it.`,
      },
    ],
  };
}
