// What can be done with a run now. The board, the code lenses, the notifications and the palette all offer these.
import type { RunSettings, RunState, RunTask } from "./run";

/**
 * `retry`, `resume` and `handOver` all give a task to the runner, from failed, stopped and started by hand. `cancel`
 * stops a `start` or a `finish`.
 */
export type TaskActionKind =
  | "start"
  | "finish"
  | "finishAnyway"
  | "cancel"
  | "answer"
  | "allow"
  | "review"
  | "approve"
  | "sendBack"
  | "retry"
  | "resume"
  | "handOver"
  | "hold"
  | "release"
  | "markDone"
  | "reopen"
  | "undo"
  | "openWorktree"
  | "openLog";

/** `stop` ends the agents of `runPlan` and keeps the run; `end` forgets the run. */
export type PlanActionKind = "runPlan" | "runAgain" | "stop" | "end" | "endAndTick" | "report" | "configure";

export interface TaskAction {
  readonly kind: TaskActionKind;
  readonly id: string;
  /** The files to allow, or the one file to review. The editor asks for what it needs and is not given. */
  readonly paths?: readonly string[];
  /** The words of an answer, or of work that is sent back. */
  readonly text?: string;
}

export interface PlanAction {
  readonly kind: PlanActionKind;
  /** The one to configure. */
  readonly setting?: keyof RunSettings;
}

export type RunAction = TaskAction | PlanAction;

export interface ActionWords {
  readonly label: string;
  readonly meaning: string;
  /** What is shown until the editor has done it. Absent if it only looks, and so need not wait for another action. */
  readonly meanwhile?: string;
}

export const ACTION_WORDS: Record<RunAction["kind"], ActionWords> = {
  start: { label: "Start", meanwhile: "Starting…", meaning: "Give it a worktree and an agent in a terminal" },
  finish: { label: "Finish", meanwhile: "Finishing…", meaning: "Check its work and land it" },
  finishAnyway: { label: "Finish anyway", meanwhile: "Finishing…", meaning: "Check its work as it is, and land it" },
  cancel: { label: "Cancel", meaning: "Stop its set-up or its check. Its work stays" },
  answer: { label: "Answer", meanwhile: "Sending…", meaning: "Answer its agent, which then goes on" },
  allow: { label: "Allow", meanwhile: "Allowing…", meaning: "Let it change files outside its scope" },
  review: { label: "Review", meaning: "Show its changes in the diff editor" },
  approve: { label: "Approve", meanwhile: "Landing…", meaning: "Land the work that was shown" },
  sendBack: { label: "Send back", meanwhile: "Sending…", meaning: "Give it back to its agent with your comments" },
  retry: { label: "Retry", meanwhile: "Starting…", meaning: "Have the run's agent take it up where it stood" },
  resume: { label: "Resume", meanwhile: "Starting…", meaning: "Have the run's agent go on where it stopped" },
  handOver: { label: "Hand over", meanwhile: "Starting…", meaning: "Have the run's agent go on with your work" },
  hold: { label: "Hold", meanwhile: "Holding…", meaning: "Keep it back. Its work stays" },
  release: { label: "Release", meanwhile: "Releasing…", meaning: "End the hold" },
  markDone: { label: "Mark as done", meanwhile: "Marking…", meaning: "Count it as done, and land nothing" },
  reopen: { label: "Reopen", meanwhile: "Reopening…", meaning: "Have it done once more. What it landed stays" },
  undo: { label: "Undo", meanwhile: "Undoing…", meaning: "Revert its commit, and hold it" },
  openWorktree: { label: "Open worktree", meaning: "Open its folder in a new window" },
  openLog: { label: "Open log", meaning: "Open the whole log in an editor" },
  runPlan: { label: "Run the plan", meanwhile: "Starting…", meaning: "Give each ready task to an agent" },
  runAgain: { label: "Run it all again", meanwhile: "Starting…", meaning: "Do the landed tasks once more too" },
  endAndTick: { label: "End and tick", meanwhile: "Ending…", meaning: "End the run, and tick the finished tasks off" },
  stop: { label: "Stop", meanwhile: "Stopping…", meaning: "End the agents. Their work stays" },
  end: { label: "End the run", meanwhile: "Ending…", meaning: "Forget the run. Unlanded work and the report stay" },
  report: { label: "Report", meaning: "Show what happened, as a page or a pull request's text" },
  configure: { label: "Change settings", meaning: "Change this run's agent, check or budget" },
};

export const onlyLooks = (kind: RunAction["kind"]): boolean => ACTION_WORDS[kind].meanwhile === undefined;

/** It goes no further until a person has answered, reviewed or retried it. */
export const needsPerson = ({ agent, state, phase }: RunTask): boolean =>
  agent === "worker" && (state === "failed" || phase === "asking" || phase === "review");

/** The files that a person could grant it now. */
export const grantablePathsOf = ({ question, strays }: RunTask): string[] => [
  ...new Set([...(question?.claims.map(({ path }) => path) ?? []), ...strays]),
];

/** The one that moves the task on comes first. */
export function actionsFor(run: RunState, task: RunTask): TaskActionKind[] {
  const { agent, state, worktree, commit, doneBecause, failure, changed } = task;
  if (agent !== "worker") return [];
  const looks = when(worktree !== undefined, ...when(changed.length > 0, "review"), "openWorktree");
  switch (state) {
    case "waiting":
      return ["hold", "markDone"];
    case "ready":
      return ["start", "hold", "markDone"];
    case "running":
      return actionsInPhase(run, task, looks);
    case "failed": {
      const onWork = when(worktree !== undefined, "sendBack", ...allowing(task), "finish");
      return failure?.kind === "empty"
        ? ["retry", "markDone", ...onWork, ...looks, "hold"]
        : ["retry", ...onWork, ...looks, "hold", "markDone"];
    }
    case "held":
      return ["release", ...looks];
    case "done":
      return [...when(commit !== undefined, "review", "undo"), ...when(doneBecause !== "file", "reopen")];
  }
}

const when = (applies: boolean, ...kinds: TaskActionKind[]): TaskActionKind[] => (applies ? kinds : []);

const allowing = (task: RunTask): TaskActionKind[] => when(grantablePathsOf(task).length > 0, "allow");

function actionsInPhase({ runnerPid }: RunState, task: RunTask, looks: TaskActionKind[]): TaskActionKind[] {
  const { phase, holderPid, question, failure, worktree } = task;
  if (holderPid !== undefined) return holderPid === runnerPid ? [...looks, ...allowing(task)] : ["cancel", ...looks];
  if (worktree === undefined) return [...when(phase === "stopped", "resume"), "hold", "markDone"];
  switch (phase) {
    case "asking":
      return question?.text === undefined
        ? [...allowing(task), "sendBack", ...looks, "hold"]
        : ["answer", ...allowing(task), ...looks, "hold"];
    case "review":
      return ["review", "approve", "sendBack", "openWorktree", "hold"];
    case "stopped":
      return ["resume", ...looks, ...allowing(task), "finish", "hold"];
    default:
      return ["finish", ...allowing(task), ...looks, failure ? "retry" : "handOver", "hold", "markDone"];
  }
}

/** A card and a code lens have no room for these, which Details and the palette offer. */
export const isRare = (kind: TaskActionKind): boolean =>
  kind === "markDone" || kind === "handOver" || kind === "undo" || kind === "reopen";

const SETTING_OF_FLAG: Readonly<Record<string, keyof RunSettings>> = {
  "--agent": "agent",
  "--agent-for": "agentFor",
  "--setup": "setup",
  "--check": "check",
  "--message": "message",
  "--reviewer": "reviewer",
  "--allow": "allow",
  "--budget": "budget",
};

/** The engine's messages give their way out as a flag of the command line. These do the same in the editor. */
export function actionsAdvisedIn(text: string, id?: string): RunAction[] {
  const flags = new Set(text.match(/--[a-z][a-z-]*/g));
  return [...flags].flatMap((flag): RunAction[] => {
    if (flag === "--anyway" && id !== undefined) return [{ kind: "finishAnyway", id }];
    if (flag === "--again") return [{ kind: "runAgain" }];
    if (flag === "--tick") return [{ kind: "endAndTick" }];
    const setting = SETTING_OF_FLAG[flag];
    return setting ? [{ kind: "configure", setting }] : [];
  });
}

/** As each reads after "Change". */
export const SETTING_NAMES: Record<keyof RunSettings, string> = {
  agent: "the agent",
  agentFor: "the agents of single tasks",
  setup: "the set-up",
  check: "the check",
  message: "the commit message",
  review: "whether you review",
  reviewer: "the reviewing agent",
  strictScope: "who grants claims",
  allow: "the allowed commands",
  budget: "the budget",
};

export const labelOf = (action: RunAction): string =>
  "setting" in action && action.setting ? `Change ${SETTING_NAMES[action.setting]}` : ACTION_WORDS[action.kind].label;
