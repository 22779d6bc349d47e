import type { RunAction } from "../../../server/src/protocol/preview";
import { onSingleClick } from "../clicks";
import { Icon, type IconName } from "../Icon";
import { onlyLooks, type Board } from "./useBoard";

interface Wording {
  readonly icon: IconName;
  readonly label: string;
  readonly meaning: string;
  /** What the card says until the editor has done it. */
  readonly meanwhile?: string;
}

export const ACTIONS: Record<RunAction["kind"], Wording> = {
  start: { icon: "play", label: "Start", meanwhile: "Starting…", meaning: "Give it a worktree and an agent" },
  finish: { icon: "merge", label: "Finish", meanwhile: "Finishing…", meaning: "Check its work and land it" },
  retry: { icon: "retry", label: "Retry", meanwhile: "Starting…", meaning: "Take it up again where it stood" },
  hold: { icon: "pause", label: "Hold", meanwhile: "Holding…", meaning: "Keep it back. Its work stays" },
  release: { icon: "play", label: "Release", meanwhile: "Releasing…", meaning: "End the hold" },
  review: { icon: "diff", label: "Review", meaning: "Show its changes in the diff editor" },
  openWorktree: { icon: "folder", label: "Open worktree", meaning: "Open its folder in a new window" },
  openLog: { icon: "source", label: "Open log", meaning: "Open the whole log in an editor" },
  runPlan: { icon: "play", label: "Run the plan", meanwhile: "Starting…", meaning: "Give each ready task to an agent" },
  stop: { icon: "stop", label: "Stop", meanwhile: "Stopping…", meaning: "End the agents. Their work stays" },
  end: { icon: "close", label: "End the run", meanwhile: "Ending…", meaning: "Forget the run. Unlanded work stays" },
};

interface Props {
  readonly action: RunAction;
  readonly act: Board["act"];
  /** What is being done for the same task, or for the plan. */
  readonly pending: RunAction["kind"] | undefined;
  /** On a card there is room for the icon alone. */
  readonly look: "icon" | "plain" | "primary";
  readonly tabbable?: boolean;
}

export function ActionButton({ action, act, pending, look, tabbable = true }: Props) {
  const { icon, label, meaning, meanwhile } = ACTIONS[action.kind];
  // A disabled button would lose the focus.
  const mustWait = pending !== undefined && !onlyLooks(action.kind);
  const name = action.kind === "openWorktree" ? "Open the worktree of" : label;
  return (
    <button
      type="button"
      class={{ icon: "icon-button", plain: "button", primary: "button primary" }[look]}
      data-action={action.kind}
      title={look === "icon" ? `${label}: ${meaning.toLowerCase()}.` : `${meaning}.`}
      aria-label={look === "icon" && "id" in action ? `${name} ${action.id}` : undefined}
      aria-disabled={mustWait}
      tabIndex={tabbable ? 0 : -1}
      onClick={onSingleClick(() => mustWait || act(action))}
    >
      <Icon name={icon} />
      {look !== "icon" && (pending === action.kind ? meanwhile : label)}
    </button>
  );
}
