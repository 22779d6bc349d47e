// The parts of a card, and of Details, that say how a task is doing.
import { plural, series } from "../../../server/src/base/text/words";
import type { RunTaskState } from "../../../server/src/protocol/run";
import { Icon } from "../Icon";
import { ActionButton, ACTIONS } from "./ActionButton";
import { Elapsed } from "./Elapsed";
import type { TaskStatus } from "./taskStatus";
import type { Board } from "./useBoard";

const STATE_NAMES: Record<RunTaskState, string> = {
  waiting: "Waiting",
  ready: "Ready",
  running: "Running",
  failed: "Failed",
  held: "Held",
  done: "Done",
};

/** Each state has a shape and a word as well as a colour. */
export function StateBadge({ status: { state, pending, isLive }, isTerse }: { status: TaskStatus; isTerse?: boolean }) {
  const shown = pending ? "running" : state;
  if (!shown) return null;
  return (
    <span class={isLive || pending ? "state live" : "state"} data-state={shown}>
      <Icon name={shown} />
      <span class={isTerse && shown === "running" ? "unseen" : undefined}>
        {pending ? ACTIONS[pending].meanwhile : STATE_NAMES[shown]}
      </span>
    </span>
  );
}

export const hasWork = ({ state, startedAt, changed }: TaskStatus): boolean =>
  changed > 0 || (startedAt !== undefined && state !== "waiting" && state !== "ready");

/** Time and changed files, and then the worst thing that is the matter. */
export function WorkFacts({ status }: { status: TaskStatus }) {
  const { state, startedAt, endedAt, changed, strays, conflictsWith, hadSetback } = status;
  const isRunning = state === "running";
  return (
    <span class="work">
      {startedAt !== undefined && (isRunning || endedAt !== undefined) && (
        <Elapsed start={startedAt} end={isRunning ? undefined : endedAt} />
      )}{" "}
      <span>{changed === 0 ? "no changes" : plural(changed, "file")}</span>{" "}
      {conflictsWith.length > 0 ? (
        <b>
          <Icon name="conflict" />
          <span>conflict</span>
          <span class="unseen"> with {series(conflictsWith)}</span>
        </b>
      ) : (
        (strays > 0 || hadSetback) && (
          <b>
            <Icon name="warning" />
            <span>{strays > 0 ? plural(strays, "stray") : "not landed"}</span>
          </b>
        )
      )}
    </span>
  );
}

interface ActionsProps {
  readonly id: string;
  readonly status: TaskStatus;
  readonly act: Board["act"];
  readonly tabbable: boolean;
}

/** The action that moves the task on stays in sight. The others show when the card is pointed at or has the focus. */
export function CardActions({ id, status: { actions, pending }, act, tabbable }: ActionsProps) {
  return actions.length === 0 ? null : (
    <div class="card-actions">
      {actions.map((kind) => (
        <ActionButton key={kind} action={{ kind, id }} act={act} pending={pending} look="icon" tabbable={tabbable} />
      ))}
    </div>
  );
}
