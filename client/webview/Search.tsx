import { useEffect, useRef } from "preact/hooks";
import { Icon } from "./Icon";

interface Props {
  readonly query: string;
  readonly onQuery: (query: string) => void;
  /** The ids of what was found, or nothing while there is no query. */
  readonly found: readonly string[] | undefined;
  readonly selected: string | undefined;
  readonly onSelect: (id: string) => void;
}

export const isTyping = ({ target }: Event): boolean =>
  target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement || target instanceof HTMLSelectElement;

/** Every word of the query must occur, in any letter case. */
export function search<T extends { id: string }>(query: string, items: readonly T[], text: (item: T) => unknown[]) {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  if (words.length === 0) return undefined;
  const matches = (haystack: string) => words.every((word) => haystack.includes(word));
  return items.filter((item) => matches(text(item).join(" ").toLowerCase())).map(({ id }) => id);
}

export function Search({ query, onQuery, found, selected, onSelect }: Props) {
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => {
    const focus = (event: KeyboardEvent) => {
      if (event.key !== "/" || isTyping(event)) return;
      event.preventDefault();
      input.current?.focus();
    };
    addEventListener("keydown", focus);
    return () => removeEventListener("keydown", focus);
  }, []);

  const position = found?.findIndex((id) => id === selected) ?? -1;
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key === "Escape") onQuery("");
    if (event.key !== "Enter" || !found) return;
    const next = found.at(event.shiftKey ? Math.max(position, 0) - 1 : (position + 1) % found.length);
    if (next !== undefined) onSelect(next);
  };
  const count =
    found?.length === 0
      ? "No match"
      : position < 0
        ? `${found?.length ?? 0} found`
        : `${position + 1} of ${found?.length ?? 0}`;

  return (
    <div class="search">
      <Icon name="search" />
      <input
        ref={input}
        type="search"
        aria-label="Search"
        placeholder="Search"
        title="Search (/). Enter goes to the next match."
        value={query}
        onInput={(event) => onQuery(event.currentTarget.value)}
        onKeyDown={onKeyDown}
      />
      <span role="status">{found && count}</span>
    </div>
  );
}
