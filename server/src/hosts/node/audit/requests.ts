import {
  applyRepair,
  assertHasPrompt,
  chainPageOf,
  checkFile,
  checkPrompt,
  examine,
  keyOf,
  readTarget,
  recordInputs,
  type RepairTarget,
  reportOf,
  type SavedTask,
} from "../../../audit";
import type { AuditRequests, SavedPrompt } from "../../../protocol/audit";
import { nodeMachine } from "./machine";
import { nodeRepairHost } from "./repairHost";

export type Handlers = {
  [Method in keyof AuditRequests]: (
    params: AuditRequests[Method]["params"],
  ) => Promise<AuditRequests[Method]["result"]>;
};

/** Tasks as the last audit or the opening of their prompts found them, so that typing does not ask their scheduler again. */
const opened = new Map<string, SavedTask>();

function open(name: string, { task, text, revision, repair }: RepairTarget): SavedPrompt {
  assertHasPrompt(task);
  opened.set(name, task);
  return { text, revision, notRepairable: typeof repair === "string" ? repair : undefined };
}

export const handlers: Handlers = {
  async "orchplan/auditSavedTasks"({ home, workspaces }) {
    const { machine, inputs } = recordInputs(nodeMachine(home), workspaces);
    const examination = await examine(machine, { workspaces });
    const report = reportOf(examination);
    // An open prompt must be checked against the folder and the schedule that this audit saw.
    opened.clear();
    for (const { task } of examination.tasks) opened.set(keyOf(task), task);
    return { report, ...chainPageOf(examination, report), inputs: inputs() };
  },

  "orchplan/readSavedPrompt": async ({ home, workspaces, task }) =>
    open(task, await readTarget(nodeRepairHost(home), { workspaces, task })),

  async "orchplan/checkPrompt"({ home, workspaces, text, ...edited }) {
    if ("file" in edited) return checkFile(nodeMachine(home), workspaces, { file: edited.file, text }, edited.owner);
    const task =
      opened.get(edited.task) ?? (await readTarget(nodeRepairHost(home), { workspaces, task: edited.task })).task;
    opened.set(edited.task, task);
    return checkPrompt(nodeMachine(home), task, text);
  },

  async "orchplan/repairSavedPrompt"({ home, workspaces, task, revision, text }) {
    const { after, examined } = await applyRepair(nodeRepairHost(home), { workspaces, task }, { revision }, text);
    const { saved, available, ran } = examined.claims;
    return { ...open(task, after), claims: { saved: saved.answer, available: available.answer, ran: ran.answer } };
  },
};
