import type { Severity } from "../../protocol/diagnostic";
import type { Plan } from "../schedule/plan";
import type { Task } from "../schedule/task";
import type { Item } from "../formats/select/syntax";
import type { SelectSyntax } from "../formats/select/listSyntax";
import type { Edit } from "../../base/text/edit";
import type { Span } from "../../base/text/span";

export interface Fix {
  readonly title: string;
  readonly edits: readonly Edit[];
}

export interface Related {
  readonly span: Span;
  readonly message: string;
}

/** What a rule says about one place. A message gives the fact, its consequence and the way out. */
export interface RuleFinding {
  readonly span: Span;
  readonly message: string;
  readonly task?: Task;
  /** Where it is graver than its rule's other findings. The user's setting beats it. */
  readonly severity?: Severity;
  /** What the plan's `warnings` list for it. By default the id of `task`. */
  readonly subjects?: readonly string[];
  readonly related?: readonly Related[];
  /** Best first. Computed on demand: few findings are ever fixed. */
  readonly fixes?: () => Fix[];
  /** The first fix needs no choice and leaves the plan as it is, so fix-all may apply it. */
  readonly fixesSafely?: boolean;
}

export interface Finding extends RuleFinding {
  readonly code: string;
  readonly severity: Severity;
}

export interface Rule {
  readonly code: string;
  readonly severity: Severity;
  /** `text` is what the plan's spans count in. `suspects` are the tasks whose items some rule suspects. */
  check(plan: Plan, text: string, suspects: readonly Task[]): Iterable<RuleFinding>;
  /** Whether it may find something in an item, in any plan. The answer is kept for as long as the item's text stays. */
  readonly suspects?: (task: Task, context: ItemContext) => boolean;
}

/** A rule about our own conventions, which say nothing about the files of other tools. */
export function selectRule(
  code: string,
  severity: Severity,
  check: (plan: Plan, syntax: SelectSyntax, suspects: readonly Task[]) => Iterable<RuleFinding>,
): Rule {
  return {
    code,
    severity,
    check: (plan, _text, suspects) => (plan.list.syntax ? check(plan, plan.list.syntax, suspects) : []),
  };
}

interface TaskContext {
  readonly plan: Plan;
  readonly syntax: SelectSyntax;
}

export interface ItemContext {
  readonly syntax: SelectSyntax;
  readonly item: Item;
}

type Found = RuleFinding | readonly RuleFinding[] | undefined;

const listOf = (found: Found): readonly RuleFinding[] => (found && "span" in found ? [found] : (found ?? []));

function findingsAbout(tasks: readonly Task[], check: (task: Task) => Found): RuleFinding[] {
  const all: RuleFinding[] = [];
  tasks.forEach((task) => {
    const found = check(task);
    if (found) for (const finding of listOf(found)) all.push(Object.assign(finding, { task }));
  });
  return all;
}

/** A `selectRule` that looks at one task at a time, as the plan has it. */
export function taskRule(code: string, severity: Severity, check: (task: Task, context: TaskContext) => Found): Rule {
  return selectRule(code, severity, (plan, syntax) => {
    const context = { plan, syntax };
    return findingsAbout(plan.tasks, (task) => check(task, context));
  });
}

/** A rule about how one item is written. Whether it finds something must depend on that item's text alone. */
export function itemRule(code: string, severity: Severity, check: (task: Task, context: ItemContext) => Found): Rule {
  return suspectedItemRule(code, severity, (task, context) => listOf(check(task, context)).length > 0, check);
}

/** A rule about one item that also asks the plan, but only where the item's text alone gives cause. */
export function suspectedItemRule(
  code: string,
  severity: Severity,
  suspects: (task: Task, context: ItemContext) => boolean,
  check: (task: Task, context: ItemContext & TaskContext) => Found,
): Rule {
  return {
    code,
    severity,
    suspects,
    check(plan, _text, tasks) {
      const { syntax } = plan.list;
      return syntax
        ? findingsAbout(tasks, (task) => check(task, { plan, syntax, item: syntax.itemOf(task.source) }))
        : [];
    },
  };
}

export const idSpan = ({ source }: Task): Span => source.id ?? source.head;
