// What grows while a task is at work: its agent's activity, and its log.
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { RunTask } from "../../../server/src/protocol/run";
import type { LiveWork } from "../../../server/src/protocol/runBoard";
import { Icon } from "../Icon";
import { ACTIVITY_SIGNS } from "./StatusViews";
import type { Board } from "./useBoard";

interface Props {
  readonly task: RunTask;
  readonly board: Board;
  readonly live: LiveWork["task"];
}

/** While a set-up or a check runs, only the log moves. */
export function Following({ task: { id, phase }, board, live }: Props) {
  const showsActivity = live !== undefined && live.activity.length > 0 && phase !== "preparing" && phase !== "checking";
  return (
    <div class="log">
      <h3>{showsActivity ? "Activity" : "Log"}</h3>
      {board.canAct && (
        <button type="button" class="link" onClick={() => board.act({ kind: "openLog", id })}>
          Open the whole log
        </button>
      )}
      {showsActivity ? (
        <Output key="activity" label="What the agent did">
          <ol class="activity">
            {live.activity.map(({ kind, text, at }) => (
              <li data-kind={kind} title={new Date(at).toLocaleTimeString()}>
                <Icon name={ACTIVITY_SIGNS[kind].icon} />
                <span class="unseen">{ACTIVITY_SIGNS[kind].verb} </span>
                <span dir="auto">{text.trim()}</span>
              </li>
            ))}
          </ol>
        </Output>
      ) : (
        <Output key="log" label="End of the log">
          {live && (live.log.trimEnd() || "Nothing has been written yet.")}
        </Output>
      )}
    </div>
  );
}

/** It keeps to its end as it grows, unless the person has scrolled up to read. */
export function Output({ label, children }: { label: string; children: ComponentChildren }) {
  const element = useRef<HTMLDivElement>(null);
  const isAtEnd = useRef(true);
  useLayoutEffect(() => {
    if (isAtEnd.current) element.current?.scrollTo(0, element.current.scrollHeight);
  }, [children]);
  return (
    <div
      ref={element}
      class="output"
      role="region"
      aria-label={label}
      tabIndex={0}
      onScroll={({ currentTarget: { scrollTop, clientHeight, scrollHeight } }) =>
        (isAtEnd.current = scrollTop + clientHeight >= scrollHeight - 4)
      }
    >
      {children}
    </div>
  );
}
