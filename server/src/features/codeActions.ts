import type { Analysis } from "../analysis";
import { taskAt } from "../plan/plan";
import { addIds } from "../plan/renaming";
import type { Finding, Fix } from "../rules/rule";
import { type Span, touches } from "../text/span";
import { quote } from "../text/words";

export interface Action extends Fix {
  /** A kind of the Language Server Protocol. */
  readonly kind: "quickfix" | "refactor.rewrite" | "source.fixAll.orchplan";
  readonly finding?: Finding;
  readonly preferred?: boolean;
}

/** A selection over a whole long list would otherwise compute thousands of fixes for one menu. */
const MOST_FINDINGS = 20;

export function quickFixes({ plans, findings }: Analysis, span: Span): Action[] {
  const fixes = findings
    .filter((finding) => touches(finding.span, span))
    .slice(0, MOST_FINDINGS)
    .flatMap((finding) =>
      (finding.fixes?.() ?? []).map((fix, index): Action => ({
        ...fix,
        kind: "quickfix",
        finding,
        preferred: index === 0 && finding.fixesSafely,
      })),
    );

  const addId = plans.flatMap((plan): Action[] => {
    const task = plan.list.syntax && (taskAt(plan, span.start) ?? taskAt(plan, span.end));
    if (!task || task.source.id) return [];
    const { ids, edits } = addIds(plan, [task]);
    return [{ kind: "quickfix", title: `Add id ${quote(ids.join())}`, edits }];
  });
  return [...fixes, ...addId];
}
