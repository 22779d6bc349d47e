import { children, findProgram, readIfPossible } from "../files";
import type { Machine } from "../machine";
import { parsePlist, plistString } from "../reading/plist";
import { originAt, readRecord, type SavedRecord, UnreadableRecord } from "../reading/record";
import { entriesAt, listAt, textAt, valueAt } from "../reading/values";
import { cronSchedule } from "../schedule/cron";
import { anyOf, everyInterval, type Schedule } from "../schedule/schedule";
import { startingScope } from "../shell/scope";
import { Trace } from "../shell/trace";
import { fileValue } from "../shell/value";
import { withFirstProgramFound } from "./firstProgram";
import { addJob, type Job } from "./job";
import { type Inventory, type Owner, unreadableTask } from "./owner";

const DEFAULT_PATH = "/usr/bin:/bin:/usr/sbin:/sbin";
const NAMES_AGENT = /\b(codex)\b.{0,80}\bexec\b|\bclaude\b.{0,400}(?<![\w-])(?:-p|--print)\b/s;

/** The last exit status of each loaded job. Undefined if launchctl does not answer. */
type Statuses = ReadonlyMap<string, string> | undefined;

function scheduleOf(job: unknown, timeZone: string): Schedule {
  const calendar = valueAt(job, "StartCalendarInterval");
  const interval = valueAt(job, "StartInterval");
  const rules = (Array.isArray(calendar) ? listAt(calendar) : calendar ? [calendar] : []).map((entry) => {
    const fields = ["Minute", "Hour", "Day", "Month", "Weekday"].map((key) => valueAt(entry, key));
    return cronSchedule(fields.map((field) => (typeof field === "number" ? field : "*")).join(" "), timeZone);
  });
  if (typeof interval === "number") rules.push(everyInterval(`${interval} s`, interval * 1000, timeZone));
  return anyOf(rules, timeZone);
}

function traceOf(machine: Machine, record: SavedRecord): Trace {
  const job = record.value;
  const args = listAt(job, "ProgramArguments").map((_, index) => plistString(record, "ProgramArguments", index));
  if (textAt(job, "Program")) args[0] = plistString(record, "Program");
  const variables = entriesAt(job, "EnvironmentVariables").map(([name, value]) => [name, String(value)] as const);
  const folder = textAt(job, "WorkingDirectory");
  const input = textAt(job, "StandardInPath");
  const trace = new Trace(machine);
  const words = args.map((passage) => ({ passage, known: true }));
  const { command, findings } = withFirstProgramFound(machine, "launchd", DEFAULT_PATH, words);
  trace.findings.push(...findings);
  trace.run(
    command,
    startingScope(
      [["HOME", machine.home], ["PATH", DEFAULT_PATH], ...variables],
      folder ?? "/",
      originAt(record, "WorkingDirectory"),
    ),
    {
      log: textAt(job, "StandardErrorPath") ?? textAt(job, "StandardOutPath"),
      input: input === undefined ? undefined : fileValue(machine, input, originAt(record, "StandardInPath")),
    },
  );
  return trace;
}

function readJob(machine: Machine, inventory: Inventory, record: SavedRecord, statuses: Statuses): void {
  const { source, value } = record;
  const id = textAt(value, "Label") ?? machine.path.basename(source.file, ".plist");
  const trace = traceOf(machine, record);
  if (trace.calls.length > 0 && !statuses)
    inventory.limit(`launchctl did not answer, so whether ${id} is loaded was not seen.`);
  const status = statuses?.get(id) ?? "0";
  const job: Job = {
    owner: "launchd",
    id,
    name: id,
    state: (statuses ? statuses.has(id) : valueAt(value, "Disabled") !== true) ? "active" : "paused",
    at: originAt(record, "Label"),
    schedule: scheduleOf(value, machine.timeZone),
    scheduleAt: originAt(record, "StartCalendarInterval"),
    editedAt: machine.stat(source.file)?.modifiedAt,
    // A job that never ran shows status 0 too, so only a failure is evidence.
    history: {
      runs: /^[0-]$/.test(status) ? [] : [{ outcome: "failed", evidence: `launchd records exit status ${status}` }],
    },
    settings: () => source.text,
  };
  addJob(machine, inventory, job, trace);
}

async function askLaunchctl(machine: Machine): Promise<Statuses> {
  const launchctl = findProgram(machine, "launchctl");
  const answer = launchctl ? await machine.ask(launchctl, ["list"]) : undefined;
  const rows = answer?.ok ? [...answer.output.matchAll(/^\S+\t(\S+)\t(.+)$/gm)] : undefined;
  return rows && new Map(rows.map(([, status = "", label = ""]) => [label, status]));
}

export const launchd: Owner = {
  name: "launchd",
  async discover(machine, inventory) {
    const folder = machine.path.join(machine.home, "Library", "LaunchAgents");
    const files = children(machine, folder).filter((file) => file.endsWith(".plist"));
    if (files.length === 0) return;
    inventory.looked(folder);
    const statuses = await askLaunchctl(machine);
    for (const file of files) {
      const record = readRecord(machine, file, parsePlist);
      if (!(record instanceof UnreadableRecord)) {
        readJob(machine, inventory, record, statuses);
        continue;
      }
      const text = readIfPossible(machine, file)?.text ?? "";
      const agent = NAMES_AGENT.exec(text);
      if (text.startsWith("bplist")) inventory.limit(`${file} was not read: it is a binary property list.`);
      else if (!agent) inventory.limit(`${file} was not read: ${record.message}.`);
      else
        inventory.add(
          unreadableTask("launchd", agent[1] ? "codex" : "claude", machine.path.basename(file, ".plist"), record),
        );
    }
  },
};
