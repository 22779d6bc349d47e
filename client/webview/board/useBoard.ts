import { useEffect, useState } from "preact/hooks";
import type { RunAction, RunOverlay, ToWebview } from "../../../server/src/protocol/preview";
import type { RunState } from "../../../server/src/protocol/run";
import { send } from "../host";

/** The run that is drawn over a plan, and the means to steer it. */
export interface Board {
  readonly run: RunState | undefined;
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

const taskOf = (action: RunAction): string | undefined => ("id" in action ? action.id : undefined);

/** `subject` names the list on show, since another list may use the same ids. */
export function useBoard(overlay: RunOverlay | undefined, subject: string): Board {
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
    run: overlay?.run?.hasRun ? overlay.run : undefined,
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

/** These change nothing, so they need not wait for another action, as a slow check would make them. */
export const onlyLooks = (kind: RunAction["kind"]): boolean =>
  kind === "review" || kind === "openWorktree" || kind === "openLog";
