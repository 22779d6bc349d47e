// The parts of a card, and of Details, that say how a task is doing.
import { plural, series } from "../../../server/src/base/text/words";
import { PHASE_NAMES } from "../../../server/src/drawing/timeline";
import type { Activity } from "../../../server/src/protocol/agents";
import type { RunPhase, RunTaskState } from "../../../server/src/protocol/run";
import { ACTION_WORDS, isRare } from "../../../server/src/protocol/runActions";
import { Icon, type IconName } from "../Icon";
import { ActionButton } from "./ActionButton";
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

const PHASE_ICONS: Partial<Record<RunPhase, IconName>> = {
  asking: "asking",
  review: "review",
  paused: "clock",
  stopped: "stop",
  queued: "queue",
};

export const ACTIVITY_SIGNS: Record<Activity["kind"], { icon: IconName; verb: string }> = {
  says: { icon: "comment", verb: "Says" },
  reads: { icon: "search", verb: "Reads" },
  edits: { icon: "edit", verb: "Edits" },
  runs: { icon: "terminal", verb: "Runs" },
  denied: { icon: "denied", verb: "Was denied" },
  other: { icon: "right", verb: "Now:" },
};

function nameOf({ state, phase, isByHand, isLive, pending }: TaskStatus): string | undefined {
  // Once the work has begun, its phase says more than the click does.
  if (pending && !isLive) return ACTION_WORDS[pending].meanwhile;
  if (phase === "working" && isByHand) return "By hand";
  return phase ? PHASE_NAMES[phase] : state && STATE_NAMES[state];
}

/** Each state and phase has a shape and a word as well as a colour. */
export function StateBadge({ status, isTerse }: { status: TaskStatus; isTerse?: boolean }) {
  const isPending = status.pending !== undefined && !status.isLive;
  const state = isPending ? "running" : status.state;
  const phase = isPending ? undefined : status.phase;
  if (!state) return null;
  return (
    <span class={status.isLive || isPending ? "state live" : "state"} data-state={state} data-phase={phase}>
      <Icon name={(phase && PHASE_ICONS[phase]) ?? state} />
      <span class={isTerse ? "unseen" : undefined}>{nameOf(status)}</span>
    </span>
  );
}

export const hasWork = ({ state, startedAt, changed }: TaskStatus): boolean =>
  changed > 0 || (startedAt !== undefined && state !== "waiting" && state !== "ready");

export function NowLine({ now: { kind, text } }: { now: NonNullable<TaskStatus["now"]> }) {
  return (
    <span class="now" data-kind={kind}>
      {kind && <Icon name={ACTIVITY_SIGNS[kind].icon} />}
      {kind && <span class="unseen">{ACTIVITY_SIGNS[kind].verb} </span>}
      <span class="now-text">
        <bdi>{text}</bdi>
      </span>
    </span>
  );
}

/** The time, the worst thing that is the matter, and then the figures. Those that find no room wrap out of sight. */
export function WorkFacts({ status }: { status: TaskStatus }) {
  const { state, startedAt, endedAt, changed, strays, conflictsWith, hadSetback, usage, attempts = 0 } = status;
  return (
    <span class="work">
      {startedAt !== undefined && (state === "running" || endedAt !== undefined) && (
        <Elapsed start={startedAt} end={endedAt} />
      )}{" "}
      {conflictsWith.length > 0 ? (
        <b>
          <Icon name="conflict" />
          conflict
          <span class="unseen"> with {series(conflictsWith)}</span>
        </b>
      ) : (
        (strays > 0 || hadSetback) && (
          <b>
            <Icon name="warning" />
            {strays > 0 ? plural(strays, "stray") : "not landed"}
          </b>
        )
      )}{" "}
      {attempts > 1 && <span title={`Attempt ${attempts}`}>try {attempts}</span>} {usage && <span>{usage}</span>}{" "}
      <span>{changed === 0 ? "no changes" : plural(changed, "file")}</span>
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
export function CardActions({ id, status: { actions, pending, phase }, act, tabbable }: ActionsProps) {
  const shown = actions.filter((kind) => !isRare(kind));
  const [first] = shown;
  const movesOn = first !== "hold" && (first !== "review" || phase === "review");
  return first === undefined ? null : (
    <div class={movesOn ? "card-actions moves-on" : "card-actions"}>
      {shown.map((kind) => (
        <ActionButton key={kind} action={{ kind, id }} act={act} pending={pending} look="icon" tabbable={tabbable} />
      ))}
    </div>
  );
}
