import { Refusal } from "../../base/refusal";
import { quote } from "../../base/text/words";
import { openclawHome, openclawProgram, workspaceOf } from "../agents/openclaw";
import { attempt, isFolder } from "../files";
import type { Machine } from "../machine";
import { parseJson, parseJsonWithComments } from "../reading/json";
import { originAt, passageAt, readRecord, type SavedRecord, UnreadableRecord } from "../reading/record";
import { entriesAt, listAt, textAt, textsAt, timeAt, valueAt } from "../reading/values";
import { cronSchedule } from "../schedule/cron";
import { everyInterval, invalidSchedule, oneShotAt, type Schedule } from "../schedule/schedule";
import type { SavedTask } from "../task";
import { editTimeOf, historyOf, stateInFiles, stateInJob, type StateReader } from "./openclawRuns";
import { type Inventory, type Owner, unreadableTask } from "./owner";

const LISTING = ["cron", "list", "--all", "--json"];

/** For each kind of job that has a prompt: its field, and the flag of `cron edit` that sets it. */
const PROMPTS = new Map([
  ["agentTurn", { field: "message", flag: "--message" }],
  ["systemEvent", { field: "text", flag: "--system-event" }],
]);

/** What OpenClaw changes by itself. */
const VOLATILE = /^(state|status|configRevision|updatedAtMs|(next|last)[A-Z]\w*|running\w*)$/;

type Program = NonNullable<ReturnType<typeof openclawProgram>>;

/** The jobs as the gateway lists them, or as the files hold them. Only the gateway's `program` can change one. */
interface JobStore {
  readonly record: SavedRecord;
  readonly stateOf: StateReader;
  readonly program?: Program;
}

function scheduleOf(schedule: unknown, machineZone: string): Schedule {
  const kind = textAt(schedule, "kind")?.trim().toLowerCase() ?? "cron";
  const interval = Number(valueAt(schedule, "everyMs"));
  const at = timeAt(schedule, "at") ?? timeAt(schedule, "atMs");
  if (kind === "cron") return cronSchedule(textAt(schedule, "expr") ?? "", textAt(schedule, "tz") ?? machineZone);
  if (kind === "every") return everyInterval(`${interval} ms`, interval, machineZone);
  if (kind !== "at") return { rule: kind, words: `on an event (${kind})`, timeZone: machineZone };
  return at ? oneShotAt(at, machineZone) : invalidSchedule(kind, machineZone, "its time is not a date");
}

function repairThrough({ program, args }: Program, id: string, flag: string): SavedTask["repair"] {
  return {
    target: `openclaw job ${id}`,
    change: (text) => ({
      prompt: text.trim(),
      async write(writer) {
        const answer = await writer.tell(program, [...args, "cron", "edit", `${flag}=${text.trim()}`, "--", id]);
        if (!answer.ok) throw new Refusal(`openclaw cron edit refused: ${answer.complaint}`);
      },
    }),
  };
}

function readJob(machine: Machine, inventory: Inventory, { record, stateOf, program }: JobStore, index: number): void {
  const job = valueAt(record.value, "jobs", index);
  const id = textAt(job, "id") ?? textAt(job, "jobId") ?? `job-${index + 1}`;
  const kind = textAt(job, "payload", "kind") ?? "agentTurn";
  const prompt = PROMPTS.get(kind);
  const schedule = scheduleOf(valueAt(job, "schedule"), machine.timeZone);
  if (textAt(job, "declarationKey")) {
    inventory.exclude({ id, reason: "OpenClaw itself declares and maintains it." });
    return;
  }
  if (!prompt) {
    inventory.exclude({ id, reason: `It is a ${kind} job, which has no prompt.` });
    return;
  }

  const at = originAt(record, "jobs", index, "id");
  const jobState = stateOf(id, job);
  const history = historyOf(job, jobState);
  const tools = textsAt(job, "payload", "toolsAllow");
  const payload = entriesAt(job, "payload").filter(([key]) => key !== prompt.field);
  inventory.add({
    owner: "openclaw",
    id,
    name: textAt(job, "name") ?? id,
    state: valueAt(job, "enabled") === false ? "paused" : "active",
    at,
    prompt: passageAt(record, "jobs", index, "payload", prompt.field),
    saved: { answer: "yes", evidence: `OpenClaw lists it (${record.source.file}).` },
    schedule,
    scheduleAt: originAt(record, "jobs", index, "schedule"),
    destinations: workspaceOf(machine, textAt(job, "effectiveAgentId") ?? textAt(job, "agentId")).map((folder) => ({
      folder,
      at,
    })),
    launch: {
      agent: "openclaw",
      model: textAt(job, "payload", "model"),
      effort: textAt(job, "payload", "thinking"),
      allowedTools: tools.length > 0 ? tools : undefined,
    },
    continuesConversation: (textAt(job, "sessionTarget") ?? "isolated") !== "isolated",
    editedAt: editTimeOf(jobState),
    dueAt: history.runningSince ? undefined : timeAt(jobState.state, "nextRunAtMs"),
    history,
    evidenceLimits:
      (schedule.after ?? schedule.interval ?? schedule.fault) === undefined
        ? [`Its schedule is of the kind ${quote(schedule.rule)}, which gives no times, so missed runs cannot be seen.`]
        : [],
    settings: JSON.stringify([payload, entriesAt(job).filter(([key]) => key !== "payload" && !VOLATILE.test(key))]),
    repair: program
      ? repairThrough(program, id, prompt.flag)
      : "only `openclaw cron edit` may change a job, and OpenClaw does not answer",
  });
}

async function askGateway(machine: Machine, { program, args }: Program): Promise<SavedRecord | Refusal> {
  const { ok, output, complaint } = await machine.ask(program, [...args, ...LISTING]);
  if (!ok) return new Refusal(complaint);
  // Plugins print their greetings before the JSON.
  const text = output.slice(Math.max(0, output.search(/^\{/m)));
  return attempt(() => parseJson({ file: "openclaw cron list", text }));
}

export const openclaw: Owner = {
  name: "openclaw",
  async discover(machine, inventory) {
    // Asked about a state folder that does not exist, OpenClaw creates one.
    if (!isFolder(machine, openclawHome(machine))) return;
    const program = openclawProgram(machine);
    const listing = program ? await askGateway(machine, program) : new Refusal("the openclaw command is not on PATH");
    const file = machine.path.join(openclawHome(machine), "cron", "jobs.json");
    if (listing instanceof Refusal) {
      const consequence = machine.stat(file) ? `only ${file} was read` : "its jobs were not seen";
      inventory.limit(`OpenClaw could not be asked, so ${consequence}: ${listing.message}.`);
      if (!machine.stat(file)) return;
    }
    const record = listing instanceof Refusal ? readRecord(machine, file, parseJsonWithComments) : listing;
    if (record instanceof UnreadableRecord) {
      inventory.add(unreadableTask("openclaw", "openclaw", "jobs.json", record));
      return;
    }
    inventory.looked(record.source.file);
    if (valueAt(record.value, "hasMore") === true) inventory.limit("OpenClaw has more jobs than it listed.");
    const store =
      record === listing
        ? { record, stateOf: stateInJob, program }
        : { record, stateOf: stateInFiles(machine, inventory, machine.path.dirname(file)) };
    for (const index of listAt(record.value, "jobs").keys()) readJob(machine, inventory, store, index);
  },
};
