import { appendTo, groupBy } from "../../../base/collections";
import { enforce } from "../../limits";
import type { Token } from "../../../base/text/span";
import type { SourceTask } from "../model";
import type { Issue } from "./issue";

/**
 * Flattens a tree of issues to those that are work. What blocks a parent blocks all that it holds, and to wait for a
 * container is to wait for the work in it. `parentsAreWork` says whether a parent other than an epic is a task too.
 */
export function workOf(issues: readonly Issue[], parentsAreWork: boolean): SourceTask[] {
  const byId = groupBy(issues, ({ task }) => task.id?.value);
  const holdersOf = (reference: Token | undefined): Issue[] => (reference && byId.get(reference.value)) ?? [];
  const lineages = new Map(issues.map((issue) => [issue, lineageOf(issue, (each) => holdersOf(each.parent)[0])]));
  const parents = new Set([...lineages.values()].flatMap((lineage) => lineage.slice(1)));
  const work = new Set(issues.filter((issue) => !issue.isEpic && (parentsAreWork || !parents.has(issue))));
  const workIn = new Map<Issue, Issue[]>();
  for (const issue of work) for (const holder of lineages.get(issue) ?? []) appendTo(workIn, holder, issue);
  const holds = (outer: Issue, inner: Issue): boolean => outer !== inner && !!lineages.get(inner)?.includes(outer);
  const isTaskId = (reference: Token): boolean => holdersOf(reference).some((issue) => work.has(issue));
  let steps = 0;

  const blockersOf = (issue: Issue): Token[] => {
    const found = new Map<string, Token>();
    const add = (token: Token): void => {
      enforce("dependencies", ++steps, token);
      if (!found.has(token.value)) found.set(token.value, token);
    };
    // A set's iterator also visits what is added on the way.
    const waiting = new Set(
      issue.task.done || issue.task.state === "done"
        ? [issue]
        : lineages.get(issue)?.filter(({ task }) => task.state !== "done" && !task.done),
    );
    for (const holder of waiting) {
      for (const reference of holder.blockers) {
        enforce("dependencies", ++steps, reference);
        const [target] = holdersOf(reference);
        // Trackers let an epic be "blocked" by its own children, which says nothing about their order.
        if (target && holder !== issue && holds(holder, target)) continue;
        if (!target || isTaskId(reference)) add(reference);
        else if (target.task.done || target.task.state === "done" || holds(target, issue)) continue;
        else if (!workIn.has(target)) waiting.add(target);
        else for (const { task } of workIn.get(target) ?? []) add({ ...reference, value: task.id?.value ?? "" });
      }
    }
    return [...found.values()];
  };

  return [...work].map((issue) => ({
    ...issue.task,
    workstream: lineages.get(issue)?.[1]?.task.title,
    dependsOn: blockersOf(issue),
    relatedTo: issue.related.filter(isTaskId),
  }));
}

/** An issue and its ancestors, nearest first. Parents that go round in a circle count as none. */
function lineageOf(issue: Issue, parentOf: (issue: Issue) => Issue | undefined): Issue[] {
  const lineage = [issue];
  for (let parent = parentOf(issue); parent; parent = parentOf(parent)) {
    if (lineage.includes(parent)) return [issue];
    enforce("nesting", lineage.push(parent), issue.task.head);
  }
  return lineage;
}
