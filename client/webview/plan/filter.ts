import type { Graph, TaskView } from "../../../server/src/protocol/preview";

/** The ids of a task and of the orchestrators around it, innermost first. */
export function lineage(id: string | undefined, tasks: ReadonlyMap<string, TaskView>): string[] {
  return id === undefined ? [] : [id, ...lineage(tasks.get(id)?.parent, tasks)];
}

/** The tasks that pass, and the orchestrators around them. A subtask without a workstream is in its parent's. */
export function filterTasks(tasks: ReadonlyMap<string, TaskView>, workstream: string, withDone: boolean): Set<string> {
  const lineages = [...tasks.values()].filter(({ done }) => withDone || !done).map(({ id }) => lineage(id, tasks));
  const streamOf = (ids: string[]) => ids.map((id) => tasks.get(id)?.workstream).find(Boolean);
  return new Set(lineages.filter((ids) => !workstream || streamOf(ids) === workstream).flat());
}

export function keepCards(graph: Graph, ids: ReadonlySet<string>): Graph {
  const columns = graph.columns.map((column) => {
    const cards = column.cards
      .filter(({ id }) => ids.has(id))
      .map(({ inner, ...card }) => ({ ...card, inner: inner && { ...inner, graph: keepCards(inner.graph, ids) } }));
    return {
      ...column,
      cards,
      note: cards.length < column.cards.length ? `${cards.length} of ${column.cards.length}` : column.note,
    };
  });
  return { ...graph, columns: columns.filter(({ cards }) => cards.length > 0) };
}
