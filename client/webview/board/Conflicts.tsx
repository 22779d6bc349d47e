import { quote, series } from "../../../server/src/base/text/words";
import { conflictLine } from "../../../server/src/drawing/conflictLine";
import type { PlacedCard } from "../../../server/src/drawing/scene";
import type { RunConflict, RunState } from "../../../server/src/protocol/run";
import { Icon } from "../Icon";
import { baseName } from "./taskStatus";

export const describeConflict = ({ tasks, files }: RunConflict, run: RunState): string =>
  `${series([...tasks.map((id) => quote(id)), ...(tasks.length > 1 ? [] : [baseName(run)])])} conflict in ${series(files)}.`;

interface Props {
  readonly run: RunState;
  /** The card that shows a task, which is its orchestrator's while that is collapsed. */
  readonly cardOf: (id: string) => PlacedCard | undefined;
  readonly onGoTo: (id: string) => void;
}

/** Each conflict as a line between its two cards, or as a stub on one if the other side is the base or not on show. */
export function Conflicts({ run, cardOf, onGoTo }: Props) {
  const drawn = run.conflicts.flatMap((conflict) => {
    const [one, other] = new Set(conflict.tasks.flatMap((id) => cardOf(id) ?? []));
    return one ? { conflict, key: conflict.tasks.join(" "), ...conflictLine(one, other) } : [];
  });
  return (
    <>
      <svg class="conflict-lines" aria-hidden="true">
        {drawn.map(({ key, path }) => (
          <g key={key}>
            <path class="halo" d={path} />
            <path d={path} />
          </g>
        ))}
      </svg>
      {drawn.map(({ conflict, key, handle }) => (
        <div key={key} class="conflict" data-tasks={key} style={{ left: `${handle.x}px`, top: `${handle.y}px` }}>
          <button
            type="button"
            title={describeConflict(conflict, run)}
            aria-label={describeConflict(conflict, run)}
            onClick={() => conflict.tasks[0] !== undefined && onGoTo(conflict.tasks[0])}
          >
            <Icon name="conflict" />
          </button>
        </div>
      ))}
    </>
  );
}
