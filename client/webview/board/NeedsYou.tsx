import { needsPerson } from "../../../server/src/protocol/runActions";
import { Need } from "./Need";
import { StateBadge } from "./StatusViews";
import type { TaskStatuses } from "./taskStatus";
import type { Board } from "./useBoard";

interface Props {
  readonly board: Board;
  readonly statuses: TaskStatuses;
  readonly selected: string | undefined;
  readonly onGoTo: (id: string) => void;
}

/** A question is the quickest to answer, and a failure the slowest. */
const ORDER = ["asking", "review", undefined];

/** What waits for a person stands first in Details. While a task is selected it takes one line, so that both show. */
export function NeedsYou({ board, statuses, selected, onGoTo }: Props) {
  const needs = (board.run?.tasks ?? [])
    .filter((task) => needsPerson(task) && task.id !== selected)
    .sort((one, other) => ORDER.indexOf(one.phase) - ORDER.indexOf(other.phase))
    .flatMap((task) => {
      const status = statuses.get(task.id);
      return status ? { task, status } : [];
    });
  if (needs.length === 0) return null;
  const isBrief = selected !== undefined;
  return (
    <section class={isBrief ? "needs brief" : "needs"}>
      <h2>Needs you</h2>
      <ul>
        {needs.map(({ task, status }) => (
          <li key={task.id} data-need={task.id} data-state={task.state} data-phase={task.phase}>
            <button type="button" class="need-head" title={task.title} onClick={() => onGoTo(task.id)}>
              <StateBadge status={status} isTerse /> <code>{task.id}</code>{" "}
              {!isBrief && <span dir="auto">{task.title}</span>}
            </button>
            {!isBrief && <Need task={task} status={status} board={board} />}
          </li>
        ))}
      </ul>
    </section>
  );
}

/** It waits for the frame in which the needs are drawn. */
export function focusFirstNeed(): void {
  requestAnimationFrame(() => {
    document.querySelector(".details")?.scrollTo(0, 0);
    document.querySelector<HTMLElement>(".needs :is(textarea, [data-action])")?.focus({ preventScroll: true });
  });
}
