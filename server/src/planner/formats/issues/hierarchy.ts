import { appendTo, groupBy, nth } from "../../../base/collections";
import { remember } from "../../../base/memo";
import type { Token } from "../../../base/text/span";
import { quote } from "../../../base/text/words";
import { enforce } from "../../limits";
import type { SourceTask } from "../model";
import type { Issue } from "./issue";

export interface HierarchyRules {
  /** A parent other than a container is a task too. */
  readonly parentsAreWork: boolean;
  /** An open container with no work in it blocks until it is closed. Otherwise it passes on what blocks it. */
  readonly emptyContainersBlock: boolean;
}

type Group = NonNullable<SourceTask["awaitedGroups"]>[number];

/** What an issue's links make its work wait for. */
interface Prerequisites {
  readonly references: readonly Token[];
  readonly groups: readonly Group[];
}

/** Up to this many blockers of a parent are copied to each child, so that a finding can point at the right one. */
const MOST_COPIED = 8;

const isClosed = ({ task }: Issue): boolean => task.state === "done";

/**
 * Flattens a tree of issues to those that are work. What blocks a parent blocks all that it holds, and to wait for a
 * container is to wait for the work in it.
 */
export function workOf(issues: readonly Issue[], rules: HierarchyRules): SourceTask[] {
  const tree = new IssueTree(issues, rules);
  let edges = 0;
  for (const [issue, task] of tree.tasks) {
    const ancestors = isClosed(issue) ? [] : tree.ancestorsOf(issue).filter((each) => !isClosed(each));
    const sources = [tree.prerequisitesOf(issue), ...ancestors.map((each) => tree.inheritedFrom(each))];
    const references = sources.flatMap((source) => source.references);
    const awaitedGroups = sources.flatMap((source) => source.groups);
    enforce("dependencies", (edges += references.length + awaitedGroups.length), task.head);
    Object.assign(task, {
      ...deferralOf(issue, ancestors),
      workstream: tree.ancestorsOf(issue)[0]?.task.title,
      dependsOn: [...groupBy(references, ({ value }) => value).values()].map((same) => nth(same, 0)),
      awaitedGroups,
      relatedTo: issue.related.filter((reference) => tree.taskNamed(reference)),
    });
  }
  return [...tree.tasks.values()];
}

/** To put off a parent is to put off all that it holds. */
function deferralOf(issue: Issue, ancestors: readonly Issue[]): Partial<SourceTask> {
  if (issue.task.state !== "open") return {};
  const deferred = ancestors.find(({ isDeferred }) => isDeferred);
  if (deferred)
    return { state: "held", heldBecause: `Its parent ${quote(deferred.task.id?.value ?? "")} is deferred.` };
  const dates = [issue, ...ancestors].flatMap(({ task }) => task.heldUntil ?? []);
  return { heldUntil: dates.sort((a, b) => b.getTime() - a.getTime())[0] };
}

class IssueTree {
  /** The issues that are in the plan, in the order of the file. */
  readonly tasks = new Map<Issue, SourceTask>();
  private readonly byId: Map<string | undefined, Issue[]>;
  private readonly ancestors: Map<Issue, Issue[]>;
  private readonly workInside = new Map<Issue, SourceTask[]>();
  private readonly inherited = new Map<Issue, Prerequisites>();
  private steps = 0;

  constructor(issues: readonly Issue[], { parentsAreWork, emptyContainersBlock }: HierarchyRules) {
    this.byId = groupBy(issues, ({ task }) => task.id?.value);
    this.ancestors = new Map(issues.map((issue) => [issue, this.findAncestors(issue)]));
    const parents = new Set([...this.ancestors.values()].flat());
    const isWork = (issue: Issue): boolean => !issue.containerKind && (parentsAreWork || !parents.has(issue));
    const blocking = new Set(
      issues.flatMap((issue) => (isClosed(issue) ? [] : issue.blockers)).map(({ value }) => value),
    );
    const filled = new Set(issues.filter(isWork).flatMap((issue) => this.ancestorsOf(issue)));
    for (const issue of issues) {
      const blocksByItself = !filled.has(issue) && !isClosed(issue) && blocking.has(issue.task.id?.value ?? "");
      if (!isWork(issue) && !(emptyContainersBlock && blocksByItself)) continue;
      const heldBecause = `It is an open ${issue.containerKind ?? ""} with no work in it, so it blocks until it is closed.`;
      const task: SourceTask = isWork(issue) ? { ...issue.task } : { ...issue.task, state: "held", heldBecause };
      this.tasks.set(issue, task);
      for (const ancestor of this.ancestorsOf(issue)) appendTo(this.workInside, ancestor, task);
    }
  }

  /** Nearest first. */
  ancestorsOf(issue: Issue): readonly Issue[] {
    return this.ancestors.get(issue) ?? [];
  }

  taskNamed({ value }: Token): SourceTask | undefined {
    const issue = this.byId.get(value)?.find((holder) => this.tasks.has(holder));
    return issue && this.tasks.get(issue);
  }

  /** With `forChildren`, a link to something inside `issue` is left out: trackers let an epic be "blocked" by its own work. */
  prerequisitesOf(issue: Issue, forChildren = false): Prerequisites {
    const references: Token[] = [];
    const groups: Group[] = [];
    const awaitWorkIn = (target: Issue, token: Token): void => {
      const members = this.workInside.get(target);
      if (members && target !== issue && !this.holds(target, issue)) groups.push({ token, members });
    };
    // A set's iterator also visits what is added on the way.
    const holders = new Set([issue]);
    for (const holder of holders)
      for (const reference of holder.blockers) {
        enforce("dependencies", ++this.steps, reference);
        const target = this.issueNamed(reference);
        if (target && (forChildren || holder !== issue) && (holder === target || this.holds(holder, target))) continue;
        if (!target || this.taskNamed(reference)) references.push(reference);
        else if (isClosed(target)) continue;
        else if (this.workInside.has(target)) awaitWorkIn(target, reference);
        else holders.add(target);
      }
    for (const reference of issue.awaitsChildrenOf) {
      const target = this.issueNamed(reference);
      if (!target) references.push(reference);
      else if (target === issue ? !forChildren : this.holds(target, issue))
        references.push(...this.othersIn(target, issue, reference));
      else if (!(forChildren && this.holds(issue, target))) awaitWorkIn(target, reference);
    }
    return { references, groups };
  }

  inheritedFrom(parent: Issue): Prerequisites {
    return remember(this.inherited, parent, () => {
      const { references, groups } = this.prerequisitesOf(parent, true);
      const isOneTask = (reference: Token): boolean => this.byId.get(reference.value)?.length === 1;
      const known = references.filter(isOneTask);
      if (known.length <= MOST_COPIED) return { references, groups };
      const members = known.flatMap((reference) => this.taskNamed(reference) ?? []);
      return {
        references: references.filter((reference) => !isOneTask(reference)),
        groups: [...groups, { token: nth(known, 0), members }],
      };
    });
  }

  /** References to the work in `parent` beside that of `issue`, which waits for the children of its own parent. */
  private othersIn(parent: Issue, issue: Issue, token: Token): Token[] {
    const own = new Set(parent === issue ? [] : [this.tasks.get(issue), ...(this.workInside.get(issue) ?? [])]);
    const others = (this.workInside.get(parent) ?? []).filter((task) => !own.has(task));
    enforce("dependencies", (this.steps += others.length), token);
    return others.map(({ id }) => ({ ...token, value: id?.value ?? "" }));
  }

  private issueNamed(reference: Token | undefined): Issue | undefined {
    return reference && this.byId.get(reference.value)?.[0];
  }

  private holds(outer: Issue, inner: Issue): boolean {
    return this.ancestorsOf(inner).includes(outer);
  }

  /** Parents that go round in a circle count as none. */
  private findAncestors(issue: Issue): Issue[] {
    const lineage = [issue];
    for (let parent = this.issueNamed(issue.parent); parent; parent = this.issueNamed(parent.parent)) {
      if (lineage.includes(parent)) return [];
      enforce("nesting", lineage.push(parent), issue.task.head);
    }
    return lineage.slice(1);
  }
}
