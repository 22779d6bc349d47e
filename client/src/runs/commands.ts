// The commands of runs. A code lens names its plan and task; from the palette they are found, or asked for.
import { commands, type Disposable, Uri, window, workspace } from "vscode";
import { Refusal } from "../../../server/src/base/refusal";
import { progressText } from "../../../server/src/runner/runText";
import type { ListPlaces } from "../../../server/src/protocol/editorRuns";
import type { RunAction, TaskActionKind } from "../../../server/src/protocol/preview";
import { actionsFor } from "../../../server/src/protocol/runActions";
import { inert } from "../handoff/ask";
import type { Lists } from "../lists";
import type { RunPort } from "../preview/runPort";
import { jobTargetOf } from "./actions";
import { requireTrust } from "./availability";
import type { DoJob } from "./jobs";
import { addressOf, type KnownRuns, type PlanAddress } from "./knownRuns";
import { stateText } from "./lenses";
import { showingRefusal } from "./messages";
import { ownTaskOf } from "./taskWindow";
import { ACTIONS } from "./wording";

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
  retry: "No task has failed.",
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

  return (Object.keys(ACTIONS) as RunAction["kind"][]).map((kind) =>
    commands.registerCommand(ACTIONS[kind].command, (given?: Subject | Uri) =>
      showingRefusal(() => perform(kind, given)),
    ),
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
    const progress = runs.of(address)?.state.progress;
    const label = inert(workspace.asRelativePath(Uri.parse(address.uri)));
    return { address, label, description: `list ${address.list + 1}`, detail: progress && progressText(progress) };
  });
  return (await window.showQuickPick(items, { placeHolder: "Which plan?" }))?.address;
}

const taskAt = ({ tasks }: ListPlaces, line: number): string | undefined =>
  tasks.findLast(({ range }) => range.start.line <= line && line <= range.end.line)?.id;

async function chooseTask({ runs, doJob }: Services, subject: Subject, kind: TaskActionKind) {
  const state = runs.of(subject)?.state ?? (await doJob("status", { target: jobTargetOf(subject) }));
  const tasks = state.tasks.filter((task) => (kind === "openLog" ? task.log : actionsFor(state, task).includes(kind)));
  if (tasks.length === 0) throw new Refusal(NO_TASK[kind]);
  if (tasks.some(({ id }) => id === subject.id)) return subject.id;
  const items = tasks.map((task) => ({
    id: task.id,
    label: inert(task.id),
    description: stateText(task),
    detail: inert(task.title),
  }));
  const placeHolder = `${ACTIONS[kind].label}: which task?`;
  return (await window.showQuickPick(items, { placeHolder, matchOnDetail: true }))?.id;
}
