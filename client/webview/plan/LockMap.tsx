import { useMemo, useState } from "preact/hooks";
import { lockMap, type LockRow, type Mark } from "../../../server/src/drawing/lockMap";
import type { PlanView, TaskView } from "../../../server/src/protocol/preview";
import { Empty } from "../Empty";
import { idsIn } from "../graph/neighbours";
import { useRemembered } from "../useRemembered";
import { Check } from "./controls";

interface Props {
  readonly plan: PlanView;
  readonly tasks: readonly TaskView[];
  readonly found: readonly string[] | undefined;
  readonly selected: string | undefined;
  readonly onSelect: (id: string) => void;
}

/** How many cells are drawn before the rest of the rows wait behind a button. */
const CELLS = 5000;

export function LockMap({ plan, tasks, found, selected, onSelect }: Props) {
  const [onlyContested, setOnlyContested] = useRemembered("contested", "", plan.tasks.length > 20);
  const [pages, setPages] = useState(1);
  const all = useMemo(() => lockMap(plan.tasks), [plan]);
  if (all.length === 0) {
    return (
      <Empty title="No locks to show">
        <p>Give tasks a scope, and this map shows where they collide.</p>
      </Empty>
    );
  }

  const wanted = found ?? tasks.map(({ id }) => id);
  const matching = all.filter((row) => (row.isOverlap || !onlyContested) && wanted.some((id) => row.marks.has(id)));
  const marked = new Set(matching.flatMap(({ marks }) => [...marks.keys()]));
  const rows = matching.slice(0, pages * Math.max(10, Math.floor(CELLS / marked.size)));
  const waves = plan.graph.columns
    .map(({ title, cards }) => ({
      title,
      ids: cards.flatMap(idsIn).filter((id) => rows.some(({ marks }) => marks.has(id))),
    }))
    .filter(({ ids }) => ids.length > 0);
  const columns = waves.flatMap(({ ids }) =>
    ids.map((id, index) => ({ id, look: `${index === 0 ? "first" : ""} ${id === selected ? "current" : ""}` })),
  );

  return (
    <div class="locks">
      <div class="locks-key">
        <Check label="Overlaps only" checked={onlyContested} onChange={setOnlyContested} />
        <span>
          <i class="mark holds" /> holds it
        </span>
        <span>
          <i class="mark holds collides" /> holds it and collides
        </span>
        <span>
          <i class="mark inside collides" /> holds a path inside it
        </span>
        {plan.tasks.some(({ locks }) => locks.some(({ isShared }) => isShared)) && (
          <span>
            <i class="mark shares" /> shares it, without a lock
          </span>
        )}
      </div>
      {rows.length === 0 ? (
        <Empty title={found ? "No lock matches the search" : "No scopes collide"} />
      ) : (
        <div class="locks-scroll" role="region" aria-label="Lock map" tabIndex={0}>
          <table>
            <thead>
              <tr class="waves">
                <th rowSpan={2} scope="col">
                  Scope
                </th>
                {waves.map(({ title, ids }) => (
                  <th class="first" colSpan={ids.length} scope="colgroup" title={title} aria-label={title}>
                    <span>{ids.length < 3 ? (/\d+/.exec(title)?.[0] ?? "–") : title}</span>
                  </th>
                ))}
              </tr>
              <tr class="tasks">
                {columns.map(({ id, look }) => (
                  <th key={id} class={look} scope="col">
                    <button type="button" title={id} aria-pressed={id === selected} onClick={() => onSelect(id)}>
                      {id}
                    </button>
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {rows.map((row) => (
                <tr key={row.entry} class={row.collisions > 0 ? "contested" : undefined}>
                  <th scope="row" title={row.entry}>
                    {row.entry}
                  </th>
                  {columns.map(({ id, look }) => (
                    <td class={look}>{cell(row, id, row.marks.get(id))}</td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
          {rows.length < matching.length && (
            <button type="button" class="button" onClick={() => setPages(pages + 1)}>
              Show more ({matching.length - rows.length} left)
            </button>
          )}
        </div>
      )}
    </div>
  );
}

function cell(row: LockRow, id: string, mark: Mark | undefined) {
  if (!mark) return null;
  const meaning = `${id} ${mark.kind === "shares" ? "shares" : "holds"} ${mark.entry}${mark.kind === "inside" ? `, inside ${row.entry}` : mark.collides ? " and collides" : ""}`;
  return (
    <i class={`mark ${mark.kind} ${mark.collides ? "collides" : ""}`} role="img" aria-label={meaning} title={meaning} />
  );
}
