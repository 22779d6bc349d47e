import { ACTION_WORDS, labelOf, onlyLooks, type RunAction } from "../../../server/src/protocol/runActions";
import { onSingleClick } from "../clicks";
import { Icon, type IconName } from "../Icon";
import { type Board, taskOf } from "./useBoard";

const ICONS: Record<RunAction["kind"], IconName> = {
  start: "play",
  finish: "merge",
  finishAnyway: "merge",
  cancel: "stop",
  answer: "comment",
  allow: "unlock",
  review: "diff",
  approve: "check",
  sendBack: "comment",
  retry: "retry",
  resume: "play",
  handOver: "play",
  hold: "pause",
  release: "play",
  markDone: "check",
  reopen: "undo",
  undo: "undo",
  openWorktree: "folder",
  openLog: "source",
  runPlan: "play",
  runAgain: "retry",
  endAndTick: "check",
  stop: "stop",
  end: "close",
  report: "report",
  configure: "settings",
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
  const { meaning, meanwhile } = ACTION_WORDS[action.kind];
  const label = labelOf(action);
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
      <Icon name={ICONS[action.kind]} />
      {look !== "icon" && (pending === action.kind ? meanwhile : label)}
    </button>
  );
}

interface RowProps {
  readonly actions: readonly RunAction[];
  readonly board: Board;
  /** The first of them is what the person is asked to do. */
  readonly hasPrimary?: boolean;
}

export const ActionRow = ({ actions, board: { canAct, act, pending }, hasPrimary }: RowProps) =>
  canAct && actions.length > 0 ? (
    <div class="task-actions" role="group" aria-label="Actions">
      {actions.map((action, index) => (
        <ActionButton
          key={labelOf(action)}
          action={action}
          act={act}
          pending={pending(taskOf(action))}
          look={hasPrimary && index === 0 ? "primary" : "plain"}
        />
      ))}
    </div>
  ) : null;
