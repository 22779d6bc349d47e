import { examine } from "../../../audit/examine";
import { checkFile, checkPrompt } from "../../../audit/insight";
import { applyRepair, type Reading, readTarget } from "../../../audit/repair";
import { reportOf } from "../../../audit/report";
import { chainPageOf } from "../../../audit/report/graph";
import type { SavedTask } from "../../../audit/task";
import type { AuditRequests, SavedPrompt } from "../../../protocol/audit";
import { nodeMachine } from "./machine";
import { nodeWorkshop } from "./workshop";

export type Handlers = {
  [Method in keyof AuditRequests]: (
    params: AuditRequests[Method]["params"],
  ) => Promise<AuditRequests[Method]["result"]>;
};

/** Tasks as they were when their prompts were opened, so that typing does not ask their scheduler again. */
const opened = new Map<string, SavedTask>();

function open(name: string, { task, text, revision, repair }: Reading): SavedPrompt {
  opened.set(name, task);
  return { text, revision, notRepairable: typeof repair === "string" ? repair : undefined };
}

export const handlers: Handlers = {
  async "orchplan/auditSavedTasks"({ workspaces }) {
    const examination = await examine(nodeMachine(), { workspaces });
    const report = reportOf(examination);
    return { report, ...chainPageOf(examination, report) };
  },

  "orchplan/readSavedPrompt": async ({ workspaces, task }) =>
    open(task, await readTarget(nodeWorkshop(), { workspaces, task })),

  async "orchplan/checkPrompt"({ workspaces, text, ...edited }) {
    if ("file" in edited) return checkFile(nodeMachine(), workspaces, { file: edited.file, text }, edited.owner);
    const task = opened.get(edited.task) ?? (await readTarget(nodeWorkshop(), { workspaces, task: edited.task })).task;
    opened.set(edited.task, task);
    return checkPrompt(nodeMachine(), task, text);
  },

  async "orchplan/repairSavedPrompt"({ workspaces, task, revision, text }) {
    const { after, examined } = await applyRepair(nodeWorkshop(), { workspaces, task }, { revision }, text);
    const { saved, available, ran } = examined.claims;
    return { ...open(task, after), claims: { saved: saved.verdict, available: available.verdict, ran: ran.verdict } };
  },
};
