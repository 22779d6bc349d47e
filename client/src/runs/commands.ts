// The commands of runs. A code lens names its plan and task; from the palette they are found, or asked for.
import { commands, type Disposable, Uri, window, workspace } from "vscode";
import { Refusal } from "../../../server/src/base/refusal";
import { progressText } from "../../../server/src/runner/display";
import type { ListPlaces } from "../../../server/src/protocol/editorRuns";
import type { RunState, RunTask } from "../../../server/src/protocol/run";
import { ACTION_WORDS, actionsFor, type RunAction, type TaskActionKind } from "../../../server/src/protocol/runActions";
import { inert } from "../handoff/ask";
import type { Lists } from "../lists";
import type { RunPort } from "../preview/runPort";
import { requireTrust } from "./availability";
import { COMMANDS } from "./commandNames";
import type { DoJob } from "./jobs";
import { addressOf, type KnownRuns, type PlanAddress } from "./knownRuns";
import { stateText } from "./lenses";
import { showingRefusal } from "./messages";
import { jobTargetOf } from "./steering";
import { ownTaskOf } from "./taskWindow";

/** `id` is the task that was named or, from the palette, the one that is at hand. */
type Subject = PlanAddress & { readonly id?: string | undefined };

interface Services {
  readonly runs: KnownRuns;
  readonly lists: Lists;
  readonly doJob: DoJob;
  readonly act: RunPort["act"];
}

const NO_TASK: Record<TaskActionKind, string> = {
  start: "No task is ready to start.",
  finish: "No task has work that you can finish now.",
  finishAnyway: "No task has work that you can finish now.",
  cancel: "No task is being started or finished.",
  answer: "No task has a question.",
  allow: "No task wants a file outside its scope.",
  approve: "No task waits for a review.",
  sendBack: "No task has work that you can send back now.",
  retry: "No task has failed or stopped.",
  resume: "No task has stopped.",
  handOver: "No task was started by hand.",
  markDone: "No task can be marked as done now.",
  reopen: "The run has finished no task.",
  undo: "The run has landed no task.",
  hold: "No task can be held now.",
  release: "No task is held.",
  review: "No task has changes to review.",
  openWorktree: "No task has a worktree.",
  openLog: "No task has a log.",
};

const isAboutTask = (kind: RunAction["kind"]): kind is TaskActionKind => kind in NO_TASK;

export function registerActionCommands(services: Services): Disposable[] {
  async function perform(kind: RunAction["kind"], given: Subject | Uri | undefined): Promise<void> {
    requireTrust();
    const named = given instanceof Uri ? undefined : given;
    const subject = named ?? (await choosePlan(services));
    if (!subject) return;
    const target = { uri: subject.uri, list: subject.list };
    if (!isAboutTask(kind)) return services.act(target, { kind });
    const id = named?.id ?? (await chooseTask(services, subject, kind));
    if (id !== undefined) await services.act(target, { kind, id });
  }

  return (Object.keys(COMMANDS) as RunAction["kind"][]).map((kind) =>
    commands.registerCommand(COMMANDS[kind], (given?: Subject | Uri) => showingRefusal(() => perform(kind, given))),
  );
}

/** The list under the cursor, else the plan of this window's task, else one of those in sight or with a run. */
async function choosePlan({ runs, lists }: Services): Promise<Subject | undefined> {
  const editors = window.visibleTextEditors.filter(({ document }) => lists.of(document.uri).length > 0);
  const active = editors.find((editor) => editor === window.activeTextEditor);
  const own = ownTaskOf(runs.all);
  if (own && !active) return { ...addressOf(own.run), id: own.task.id };
  const inSight: Subject[] = [];
  for (const { document, selection } of active ? [active] : editors) {
    const places = await runs.ask("orchplan/runs/places", { textDocument: { uri: document.uri.toString() } });
    if (!places && active) throw new Refusal("A run needs a task file that is saved in a git repository.");
    const { line } = selection.active;
    for (const place of places ?? []) {
      const address = { uri: Uri.file(place.plan).toString(), list: place.list };
      const id = active && taskAt(place, line);
      if (id !== undefined) return { ...address, id };
      inSight.push(address);
    }
  }
  const candidates = inSight.length > 0 ? inSight : runs.all.map(addressOf);
  if (candidates.length === 0) throw new Refusal("Open a task list first.");
  if (candidates.length === 1) return candidates[0];
  const items = candidates.map((address) => {
    const state = runs.of(address)?.state;
    const label = inert(workspace.asRelativePath(Uri.parse(address.uri)));
    return {
      address,
      label,
      description: `list ${address.list + 1}`,
      detail: state && progressText(state.progress, state.tasks),
    };
  });
  return (await window.showQuickPick(items, { placeHolder: "Which plan?" }))?.address;
}

export const taskAt = ({ tasks }: ListPlaces, line: number): string | undefined =>
  tasks.findLast(({ range }) => range.start.line <= line && line <= range.end.line)?.id;

function appliesTo(state: RunState, task: RunTask, kind: TaskActionKind): boolean {
  if (kind === "openLog") return task.log !== undefined;
  // Someone who asks for a retry does not care whether the task failed or stopped.
  const alike: readonly TaskActionKind[] =
    kind === "retry" ? [kind, "resume"] : kind === "handOver" ? [kind, "retry"] : [kind];
  return actionsFor(state, task).some((each) => alike.includes(each));
}

async function chooseTask({ runs, doJob }: Services, subject: Subject, kind: TaskActionKind) {
  const state = runs.of(subject)?.state ?? (await doJob("status", { target: jobTargetOf(subject) }));
  const tasks = state.tasks.filter((task) => appliesTo(state, task, kind));
  if (tasks.length === 0) throw new Refusal(NO_TASK[kind]);
  if (tasks.some(({ id }) => id === subject.id)) return subject.id;
  const items = tasks.map((task) => ({
    id: task.id,
    label: inert(task.id),
    description: stateText(task),
    detail: inert(task.title),
  }));
  const placeHolder = `${ACTION_WORDS[kind].label}: which task?`;
  return (await window.showQuickPick(items, { placeHolder, matchOnDetail: true }))?.id;
}
