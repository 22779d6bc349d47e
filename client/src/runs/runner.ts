// Starts the runner. Agents cost money and commit to a branch, so a dialog first says what will run.
import { basename } from "node:path";
import { window } from "vscode";
import { quote } from "../../../server/src/base/text/words";
import { isTrial } from "../../../server/src/hosts/runJobs/trialFolder";
import { actionsAdvisedIn } from "../../../server/src/protocol/runActions";
import type { RunJobs } from "../../../server/src/protocol/runJobs";
import { messageOf } from "../preview/ports";
import { terminalsIn } from "./byHand";
import { Cancelled } from "./jobs";
import { confirm, notify } from "./messages";
import { runDialogText } from "./runDialog";
import { chooseAgent, userSettingsFor } from "./settings";
import { buttonsFor, savePlan, type Steering, taskNamed } from "./steering";

type RunRequest = RunJobs["run"]["params"];

const [RUN, ON_BRANCH, CHANGE] = ["Run", "Run on a New Branch…", "Change Settings…"];

const hasRunner = ({ runs, address }: Steering): boolean => runs.of(address)?.state.runnerPid !== undefined;

/** Settles once the run has begun. */
export async function runPlan(steering: Steering, { again = false } = {}): Promise<void> {
  const request = await agreeOnRun(steering);
  if (request) await launch(steering, { ...request, again });
}

/** Retry does this wherever it is offered: the run's agent takes the task up, whoever had it. */
export async function handToRunner(steering: Steering, id: string): Promise<void> {
  const { target, doJob } = steering;
  const worktree = taskNamed(steering, id)?.worktree;
  const terminals = worktree === undefined ? [] : terminalsIn(worktree);
  const detail = "Its terminal is closed, so that only one agent works in its worktree.";
  if (terminals.length > 0 && !(await confirm(`Give ${quote(id)} to the run's agent?`, detail, "Hand Over"))) return;
  const needsRunner = !hasRunner(steering);
  const request = needsRunner ? await agreeOnRun(steering) : undefined;
  if (needsRunner && !request) return;
  terminals.forEach((each) => each.dispose());
  await savePlan(steering);
  const { runnerPid } = await doJob("mark", { target, id, mark: "open" });
  if (runnerPid === undefined) await (request ? launch(steering, request) : runPlan(steering));
}

async function agreeOnRun(steering: Steering): Promise<RunRequest | undefined> {
  const { target, doJob, runs, address, act } = steering;
  if (isTrial(target.file)) return { target, fallback: {} };
  let fallback = userSettingsFor(target);
  let settings = await doJob("settings", { target, fallback });
  if (!settings.agent) {
    const agent = await chooseAgent("plan");
    if (agent === undefined) return undefined;
    [fallback, settings] = [
      { ...fallback, agent },
      { ...settings, agent },
    ];
  }
  const state = runs.of(address)?.state;
  const hasOpenWork = state?.tasks.some(({ state, worktree }) => state !== "done" && worktree !== undefined) ?? false;
  const choice = await window.showInformationMessage(
    `Run ${basename(target.file)}?`,
    { modal: true, detail: runDialogText(settings, state) },
    ...(hasOpenWork ? [RUN, CHANGE] : [RUN, ON_BRANCH, CHANGE]),
  );
  if (choice === CHANGE) await act(address, { kind: "configure" });
  if (choice !== ON_BRANCH) return choice === RUN ? { target, fallback } : undefined;
  const branch = await window.showInputBox({
    title: "The branch on which the work lands",
    prompt: "It is made from where you are, and your checkout switches to it.",
    validateInput: (name) => (/^\S+$/.test(name.trim()) ? undefined : "Give a name without spaces."),
    ignoreFocusOut: true,
  });
  return branch === undefined ? undefined : { target, fallback, branch: branch.trim() };
}

async function launch(steering: Steering, request: RunRequest): Promise<void> {
  await savePlan(steering);
  const ended = steering.doJob("run", request).catch((error: unknown) => {
    const text = messageOf(error);
    if (!(error instanceof Cancelled)) notify("error", text, buttonsFor(steering, actionsAdvisedIn(text)));
  });
  await steering.runs.until(() => hasRunner(steering), ended);
}
