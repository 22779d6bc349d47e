import { useEffect, useMemo, useState } from "preact/hooks";
import type { Usage } from "../../../server/src/protocol/agents";
import type { ToWebview } from "../../../server/src/protocol/preview";
import type { RunState } from "../../../server/src/protocol/run";
import { onlyLooks, type RunAction } from "../../../server/src/protocol/runActions";
import type { LiveWork, RunOverlay } from "../../../server/src/protocol/runBoard";
import { send } from "../host";

const LIVE_INTERVAL_MS = 700;

/** The run that is drawn over a plan, and the means to steer it. */
export interface Board {
  readonly run: RunState | undefined;
  readonly ended: RunOverlay["ended"];
  readonly canAct: boolean;
  /** What the editor is still doing for a task or, without an id, for the whole plan. */
  readonly pending: (id?: string) => RunAction["kind"] | undefined;
  readonly act: (action: RunAction) => void;
}

interface PendingAction {
  readonly ticket: number;
  readonly subject: string;
  readonly action: RunAction;
}

export const taskOf = (action: RunAction): string | undefined => ("id" in action ? action.id : undefined);

/** `subject` names the list on show, since another list may use the same ids. */
export function useBoard({ run: overlay, live }: { run?: RunOverlay; live?: LiveWork }, subject: string): Board {
  const [actions, setActions] = useState<readonly PendingAction[]>([]);
  useEffect(() => {
    const settle = ({ data }: MessageEvent<ToWebview>) => {
      if (data.type === "acted") setActions((all) => all.filter(({ ticket }) => ticket !== data.ticket));
    };
    addEventListener("message", settle);
    return () => removeEventListener("message", settle);
  }, []);

  const pending = (id?: string) =>
    actions.find((each) => each.subject === subject && taskOf(each.action) === id)?.action.kind;
  return {
    run: useMemo(() => (overlay?.run?.hasRun ? withTurns(overlay.run, live) : undefined), [overlay, live]),
    ended: overlay?.ended,
    canAct: overlay?.canAct ?? false,
    pending,
    act(action) {
      // A page that was hidden starts anew, so a counter could repeat a ticket that is still out.
      const ticket = Math.random();
      if (!onlyLooks(action.kind)) setActions((all) => [...all, { ticket, subject, action }]);
      send({ type: "act", ticket, action });
    },
  };
}

/** Asks what the agents are doing, for as long as a process is at work. A hidden page is unloaded, and asks nothing. */
export function useLiveWork(run: RunState | undefined, selected: string | undefined): void {
  const phases = run?.tasks.map(({ phase }) => phase).join();
  const isBusy = run?.tasks.some(({ holderPid }) => holderPid !== undefined) ?? false;
  useEffect(() => {
    if (!run) return;
    const ask = () => send({ type: "askLive", task: selected });
    ask();
    if (!isBusy) return;
    const timer = setInterval(ask, LIVE_INTERVAL_MS);
    return () => clearInterval(timer);
  }, [selected, phases, isBusy]);
}

function withTurns(run: RunState, live: LiveWork | undefined): RunState {
  const turns = new Map(live?.turns.map((turn) => [turn.id, turn]));
  if (turns.size === 0) return run;
  const tasks = run.tasks.map((task) => {
    const turn = task.phase === "working" ? turns.get(task.id) : undefined;
    return turn ? { ...task, activity: turn.activity, usage: larger(task.usage, turn.usage) } : task;
  });
  return { ...run, tasks, usage: larger(run.usage, live?.usage) };
}

/** Either can be the newer, and usage only grows. */
const larger = (one: Usage | undefined, other: Usage | undefined): Usage | undefined =>
  (one?.outputTokens ?? -1) > (other?.outputTokens ?? -1) ? one : other;
