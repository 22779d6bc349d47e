import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";

interface Props {
  readonly ids: readonly string[];
  readonly onGoTo: (id: string) => void;
  /** The ids are steps, with an arrow between them. */
  readonly path?: boolean;
  readonly extra?: (id: string) => ComponentChildren;
  readonly children?: ComponentChildren;
}

const AT_FIRST = 12;

/** Tasks by id. Each leads to its card. */
export function Chips({ ids, onGoTo, path, extra, children }: Props) {
  const [all, showAll] = useState(false);
  const shown = all || ids.length <= AT_FIRST + 1 ? ids : ids.slice(0, AT_FIRST);
  return (
    <ul class={path ? "chips path" : "chips"}>
      {shown.map((id) => (
        <li key={id}>
          <span class="chip">
            <button type="button" onClick={() => onGoTo(id)}>
              {id}
            </button>
            {extra?.(id)}
          </span>
        </li>
      ))}
      {shown !== ids && (
        <li>
          <button type="button" class="link" onClick={() => showAll(true)}>
            {ids.length - shown.length} more
          </button>
        </li>
      )}
      {children && <li>{children}</li>}
    </ul>
  );
}
