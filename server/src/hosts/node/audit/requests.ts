import {
  applyRepair,
  assertHasPrompt,
  chainDigestOf,
  chainPageOf,
  checkFile,
  checkPrompt,
  disclosureAsText,
  disclosureOf,
  type Dossier,
  dossiersOf,
  examine,
  groupsSharingSkills,
  keyOf,
  readTarget,
  recordInputs,
  type RepairTarget,
  reportOf,
  type SavedTask,
  withJudgements,
} from "../../../audit";
import { Refusal } from "../../../base/refusal";
import type { AuditRequests, SavedPrompt } from "../../../protocol/audit";
import { HeldJudgements } from "./heldJudgements";
import { nodeMachine } from "./machine";
import { nodeRepairHost } from "./repairHost";

export type Handlers = {
  [Method in keyof AuditRequests]: (
    params: AuditRequests[Method]["params"],
    signal: AbortSignal,
  ) => Promise<AuditRequests[Method]["result"]>;
};

/** Tasks as the last audit or the opening of their prompts found them, so that typing does not ask their scheduler again. */
const opened = new Map<string, SavedTask>();

function open(name: string, { task, text, revision, repair }: RepairTarget): SavedPrompt {
  assertHasPrompt(task);
  opened.set(name, task);
  return { text, revision, notRepairable: typeof repair === "string" ? repair : undefined };
}

const held = new HeldJudgements();

const NAMES_IN_A_DIALOG = 8;

const revisionOf = (dossiers: readonly Dossier[]): string =>
  dossiers
    .flatMap(({ tasks }) => tasks.map(chainDigestOf))
    .sort()
    .join();

export const handlers: Handlers = {
  async "orchplan/auditSavedTasks"({ home, workspaces }) {
    const { machine, inputs } = recordInputs(nodeMachine(home), workspaces);
    const ofRules = await examine(machine, { workspaces });
    held.forgetOutdated(ofRules);
    const examination = withJudgements(ofRules, held.all);
    const report = reportOf(examination);
    // An open prompt must be checked against the folder and the schedule that this audit saw.
    opened.clear();
    for (const { task } of examination.tasks) opened.set(keyOf(task), task);
    return { report, ...chainPageOf(examination, report), inputs: inputs() };
  },

  "orchplan/readSavedPrompt": async ({ home, workspaces, task }) =>
    open(task, await readTarget(nodeRepairHost(home), { workspaces, task })),

  async "orchplan/checkPrompt"({ home, workspaces, text, ...edited }) {
    if ("file" in edited)
      return checkFile(nodeMachine(home), workspaces, { file: edited.file, text }, edited.owner, held.all);
    const task =
      opened.get(edited.task) ?? (await readTarget(nodeRepairHost(home), { workspaces, task: edited.task })).task;
    opened.set(edited.task, task);
    return checkPrompt(nodeMachine(home), task, text, held.all);
  },

  async "orchplan/repairSavedPrompt"({ home, workspaces, task, revision, text }) {
    const { after, examined } = await applyRepair(nodeRepairHost(home), { workspaces, task }, { revision }, text);
    const { saved, available, ran } = examined.claims;
    return { ...open(task, after), claims: { saved: saved.answer, available: available.answer, ran: ran.answer } };
  },

  async "orchplan/planJudging"({ home, workspaces, task, alone }) {
    const examination = await examine(nodeMachine(home), { workspaces });
    const groups = alone ? examination.tasks.map((each) => [each]) : groupsSharingSkills(examination.tasks);
    const tasks = groups
      .filter((group) => task === undefined || group.some((each) => keyOf(each.task) === task))
      .flat();
    const dossiers = dossiersOf({ ...examination, tasks });
    return {
      tasks: dossiers.flatMap((dossier) => dossier.tasks.map((each) => keyOf(each.task))),
      disclosure: disclosureAsText(disclosureOf(dossiers), examination.machine.home, NAMES_IN_A_DIALOG),
      briefs: dossiers.map(({ brief }) => brief).join("\n\n---\n\n"),
      revision: revisionOf(dossiers),
    };
  },

  async "orchplan/judgeSavedTasks"({ home, workspaces, tasks: keys, revision, agent }, signal) {
    const examination = await examine(nodeMachine(home), { workspaces });
    const tasks = examination.tasks.filter(({ task }) => keys.includes(keyOf(task)));
    const dossiers = dossiersOf({ ...examination, tasks });
    if (revisionOf(dossiers) !== revision)
      throw new Refusal("a task or a skill has changed since you were asked, so nothing was sent. Judge again");
    const { judgements, summary } = await (await import("./judge")).judge(examination, dossiers, agent, signal);
    held.add(judgements);
    return summary;
  },

  async "orchplan/readProposedPrompt"({ home, workspaces, task }) {
    held.forgetOutdated(await examine(nodeMachine(home), { workspaces, tasks: [task] }));
    const proposal = held.all.find((judgement) => judgement.task === task)?.proposal;
    if (proposal === undefined)
      throw new Refusal(`${task} has changed since it was judged, so the proposed prompt is withdrawn. Judge it again`);
    return proposal;
  },
};
