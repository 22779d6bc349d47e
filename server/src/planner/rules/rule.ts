import type { Plan } from "../schedule/plan";
import type { Task } from "../schedule/task";
import type { Item, SelectSyntax } from "../formats/select/syntax";
import type { Edit } from "../../base/text/edit";
import type { Span } from "../../base/text/span";

export type Severity = "error" | "warning" | "info" | "hint";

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
  /** `text` is what the plan's spans count in. */
  check(plan: Plan, text: string): Iterable<RuleFinding>;
}

/** A rule about our own conventions, which say nothing about the files of other tools. */
export function selectRule(
  code: string,
  severity: Severity,
  check: (plan: Plan, syntax: SelectSyntax) => Iterable<RuleFinding>,
): Rule {
  return { code, severity, check: (plan) => (plan.list.syntax ? check(plan, plan.list.syntax) : []) };
}

/** A `selectRule` that looks at one task at a time. */
export function taskRule(
  code: string,
  severity: Severity,
  check: (
    task: Task,
    context: { plan: Plan; syntax: SelectSyntax; item: Item },
  ) => RuleFinding | readonly RuleFinding[] | undefined,
): Rule {
  return selectRule(code, severity, (plan, syntax) => {
    const all: RuleFinding[] = [];
    for (const task of plan.tasks) {
      const findings = check(task, { plan, syntax, item: syntax.itemOf(task.source) });
      if (!findings) continue;
      for (const finding of "span" in findings ? [findings] : findings) all.push(Object.assign(finding, { task }));
    }
    return all;
  });
}

export const idSpan = ({ source }: Task): Span => source.id ?? source.head;
