import { appendTo } from "./collections";

/**
 * The sets of two or more nodes in which each leads to every other. This is Kosaraju's algorithm, without recursion
 * since a chain may be 20,000 long.
 */
export function stronglyConnected<Node>(
  roots: Iterable<Node>,
  successorsOf: (node: Node) => readonly Node[],
): Node[][] {
  const finished: Node[] = [];
  const unassigned = new Set<Node>();
  const predecessors = new Map<Node, Node[]>();
  const enter = (node: Node): { node: Node; successors: readonly Node[]; next: number } => {
    unassigned.add(node);
    return { node, successors: successorsOf(node), next: 0 };
  };
  for (const root of roots) {
    const stack = unassigned.has(root) ? [] : [enter(root)];
    for (let top = stack.at(-1); top; top = stack.at(-1)) {
      const successor = top.successors[top.next++];
      if (successor === undefined) {
        finished.push(top.node);
        stack.pop();
        continue;
      }
      appendTo(predecessors, successor, top.node);
      if (!unassigned.has(successor)) stack.push(enter(successor));
    }
  }

  const components: Node[][] = [];
  for (const root of finished.reverse()) {
    if (!unassigned.delete(root)) continue;
    const component = [root];
    for (const node of component)
      for (const predecessor of predecessors.get(node) ?? [])
        if (unassigned.delete(predecessor)) component.push(predecessor);
    if (component.length > 1) components.push(component);
  }
  return components;
}
