// What the actions on a run have in common.
import { basename } from "node:path";
import { ProgressLocation, Uri, window, workspace } from "vscode";
import { Refusal } from "../../../server/src/base/refusal";
import { quote } from "../../../server/src/base/text/words";
import { worktreeOf } from "../../../server/src/hosts/git/repository";
import type { FollowedRun } from "../../../server/src/protocol/editorRuns";
import type { RunTask } from "../../../server/src/protocol/run";
import { labelOf, type RunAction } from "../../../server/src/protocol/runActions";
import type { JobTarget } from "../../../server/src/protocol/runJobs";
import { inert } from "../handoff/ask";
import type { RunPort, RunTarget } from "../preview/runPort";
import type { DoJob } from "./jobs";
import { type KnownRuns, pathOf } from "./knownRuns";
import type { Buttons } from "./messages";

/** The plan that an action is about, and the means to act on it. */
export interface Steering {
  readonly address: RunTarget;
  readonly target: JobTarget;
  readonly runs: KnownRuns;
  readonly doJob: DoJob;
  readonly act: RunPort["act"];
}

export function jobTargetOf({ uri, list, cap, assumeDisjoint, parallel }: RunTarget): JobTarget {
  const file = pathOf(uri);
  if (file === undefined) throw new Refusal("A run needs a task file in a git repository. Save this one there first.");
  // Scopes count from the workspace folder, as they do for the diagnostics.
  const folder = workspace.getWorkspaceFolder(Uri.parse(uri))?.uri.fsPath;
  const root = folder !== undefined && worktreeOf(folder)?.top === worktreeOf(file)?.top ? folder : undefined;
  return { file, list: list + 1, root, planOptions: { cap, assumeDisjoint, parallel } };
}

export const taskNamed = ({ runs, address }: Steering, id: string): RunTask | undefined =>
  runs.of(address)?.state.tasks.find((task) => task.id === id);

export function requireTask(steering: Steering, id: string): { run: FollowedRun; task: RunTask } {
  const [run, task] = [steering.runs.of(steering.address), taskNamed(steering, id)];
  if (run && task) return { run, task };
  throw new Refusal(run ? `The run has no task ${quote(id)}.` : "This plan has no run.");
}

/** The buttons of a notification have a capital on each word that carries meaning. */
export const buttonLabelOf = (action: RunAction): string =>
  labelOf(action).replace(/\b(?!(?:the|as|and|of|up)\b)[a-z]/g, (letter) => letter.toUpperCase());

export const buttonsFor = (
  { act, address }: Pick<Steering, "act" | "address">,
  actions: readonly RunAction[],
): Buttons => Object.fromEntries(actions.map((action) => [buttonLabelOf(action), () => act(address, action)]));

export const showingProgress = <Result>(title: string, work: () => Promise<Result>): Thenable<Result> =>
  window.withProgress({ location: ProgressLocation.Window, title: inert(title) }, work);

/** A run reads the plan from disk, and the person means the one on screen. */
export const savePlan = ({ target }: Steering): Promise<void> => saveUnder(target.file);

export async function saveUnder(path: string): Promise<void> {
  const prefix = `${Uri.file(path).toString()}/`;
  for (const document of workspace.textDocuments) {
    if (document.isDirty && `${document.uri.toString()}/`.startsWith(prefix) && !(await document.save()))
      throw new Refusal(`${basename(document.fileName)} could not be saved, so nothing was done.`);
  }
}
