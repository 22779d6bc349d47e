import type { RunTask } from "../../protocol/run";

/**
 * The ids of the tasks that set the run's length, first to last. A task starts when another lands or frees an agent's
 * place, so the one before it is that which did so last.
 */
export function longestChainOf(tasks: readonly RunTask[]): string[] {
  const begun = tasks.flatMap(({ id, spans = [] }) => {
    const [first, last] = [spans[0], spans.at(-1)];
    if (!first || !last) return [];
    const releases = spans.flatMap((span) => (span.phase === "working" || span === last ? (span.to ?? []) : []));
    return { id, from: first.from, to: last.to ?? "never", releases };
  });
  const chain: string[] = [];
  let [current] = begun.toSorted((a, b) => Number(a.to < b.to) - Number(a.to > b.to));
  while (current) {
    const { id, from } = current;
    chain.unshift(id);
    let latest = "";
    current = undefined;
    for (const other of begun.filter((each) => each.from < from)) {
      const release = other.releases.findLast((time) => time <= from) ?? "";
      if (release > latest) [latest, current] = [release, other];
    }
  }
  return chain;
}
