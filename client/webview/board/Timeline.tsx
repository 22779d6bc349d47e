// Each task's phases as bars, with the chain that set the run's length. The report draws the same layout.
import { useLayoutEffect, useRef } from "preact/hooks";
import { type Extent, PHASE_NAMES, timelineOf, type TimelineRow } from "../../../server/src/drawing/timeline";
import type { RunState } from "../../../server/src/protocol/run";
import { Empty } from "../Empty";
import { useNow } from "./Elapsed";
import { StateBadge } from "./StatusViews";
import type { TaskStatuses } from "./taskStatus";

interface Props {
  readonly run: RunState | undefined;
  readonly statuses: TaskStatuses;
  /** The tasks that pass the filter, and those that the search finds. */
  readonly kept: ReadonlySet<string> | undefined;
  readonly found: readonly string[] | undefined;
  readonly selected: string | undefined;
  readonly onSelect: (id: string) => void;
}

const at = ({ left, width }: Extent) => ({ left: `${left}%`, width: `${width}%` });

export function Timeline({ run, statuses, kept, found, selected, onSelect }: Props) {
  const now = useNow(run?.tasks.some(({ phase }) => phase !== undefined) ?? false);
  const list = useRef<HTMLOListElement>(null);
  useLayoutEffect(
    () => list.current?.querySelector('[aria-pressed="true"]')?.scrollIntoView({ block: "nearest" }),
    [selected],
  );
  const timeline = run && timelineOf({ ...run, tasks: run.tasks.filter(({ id }) => kept?.has(id) ?? true) }, now);
  if (!timeline?.rows.length) {
    return (
      <Empty icon="timeline" title="No task has begun">
        <p>During a run, each task gets a bar here that shows where its time went.</p>
      </Empty>
    );
  }
  const { rows, ticks, breaks, phases } = timeline;
  const current = Math.max(
    0,
    rows.findIndex(({ task }) => task.id === selected),
  );

  function onKeyDown(event: KeyboardEvent): void {
    const index = { ArrowUp: current - 1, ArrowDown: current + 1, Home: 0, End: rows.length - 1 }[event.key] ?? -1;
    const next = rows[index];
    if (!next) return;
    event.preventDefault();
    onSelect(next.task.id);
    list.current?.querySelectorAll("button")[index]?.focus();
  }

  const row = ({ task: { id, title }, bars, duration, isOnChain, link }: TimelineRow, index: number) => {
    const status = statuses.get(id);
    return (
      <li key={id}>
        <button
          type="button"
          class={["timeline-row", isOnChain && "chain", found?.includes(id) === false && "dimmed"]
            .filter(Boolean)
            .join(" ")}
          data-id={id}
          aria-pressed={id === selected}
          tabIndex={index === current ? 0 : -1}
          onClick={() => onSelect(id)}
        >
          <span class="timeline-name" title={title}>
            {status && <StateBadge status={status} isTerse />} <code>{id}</code> <span dir="auto">{title}</span>
          </span>
          <span class="track">
            {ticks.map(({ left }) => (
              <i class="tick" style={{ left: `${left}%` }} />
            ))}
            {link && <i class="chain-link" style={{ ...at(link), "--rows": link.rowsAbove }} />}
            {bars.map((bar) => (
              <i class="span" data-phase={bar.phase} style={at(bar)} title={bar.label} />
            ))}
            {breaks.map((gap) => (
              <i class="break" style={at(gap)} title={gap.label} />
            ))}
            <span class="unseen">
              {bars.map(({ label }) => label).join(". ")}. {isOnChain && "On the longest chain."}
            </span>
          </span>
          <span class="elapsed">{duration}</span>
        </button>
      </li>
    );
  };

  return (
    <div class="timeline">
      <div class="timeline-plot">
        <div class="timeline-row axis" aria-hidden="true">
          <span />
          <span class="track">
            {ticks.map(({ left, label }) => (
              <span class="tick" style={{ left: `${left}%` }}>
                {label}
              </span>
            ))}
          </span>
        </div>
        <ol ref={list} aria-label="Timeline. Arrow keys move between tasks." onKeyDown={onKeyDown}>
          {rows.map(row)}
        </ol>
      </div>
      <ul class="timeline-legend" aria-label="Legend">
        {phases.map((phase) => (
          <li key={phase}>
            <i class="span" data-phase={phase} /> {PHASE_NAMES[phase]}
          </li>
        ))}
        {rows.some(({ link }) => link) && (
          <li title="These tasks, one after the other, set the run's length.">
            <i class="chain-link" /> Longest chain
          </li>
        )}
        {breaks.length > 0 && (
          <li title="Time is drawn short there.">
            <i class="break" /> Nothing at work
          </li>
        )}
      </ul>
    </div>
  );
}
