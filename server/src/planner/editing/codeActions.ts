import type { Analysis, CheckedPlan } from "../analysis";
import { taskAt } from "../schedule/plan";
import { addIds } from "../schedule/renaming";
import type { Finding, Fix } from "../rules/rule";
import { type Span, touches } from "../../base/text/span";
import { quote } from "../../base/text/words";
import { disableFixes } from "./disable";
import { giveIds } from "./refactor/giveIds";
import { groupTasks } from "./refactor/groupTasks";
import { markList } from "./refactor/markList";

/** Kinds of the Language Server Protocol. */
export const actionKinds = ["quickfix", "refactor.rewrite", "source.fixAll.orchplan"] as const;

export interface Action extends Fix {
  readonly kind: (typeof actionKinds)[number];
  readonly finding?: Finding;
  readonly preferred?: boolean;
  /** Why it cannot be done here. It then has no edits. */
  readonly refusal?: string;
  /** What to tell the person once it is applied. */
  readonly notice?: string;
}

/** A selection over a whole long list would otherwise compute thousands of fixes for one menu. */
const MOST_FINDINGS = 20;

/** The cures come first, and the ways to silence a finding last. */
export function quickFixes({ text, plans }: Analysis, span: Span): Action[] {
  const found = plans
    .flatMap((plan) =>
      plan.findings.filter((finding) => touches(finding.span, span)).map((finding) => ({ plan, finding })),
    )
    .slice(0, MOST_FINDINGS);
  const cures = found.flatMap(({ finding }) =>
    (finding.fixes?.() ?? []).map((fix, index): Action => ({
      ...fix,
      kind: "quickfix",
      finding,
      preferred: index === 0 && finding.fixesSafely,
    })),
  );
  const disables = found
    .filter(({ finding }, index) => found.findIndex((other) => other.finding.code === finding.code) === index)
    .flatMap(({ plan, finding }) =>
      disableFixes(text, plan, finding).map((fix): Action => ({ ...fix, kind: "quickfix", finding })),
    );
  return [...cures, ...plans.flatMap((plan) => addId(plan, span)), ...disables];
}

function addId(plan: CheckedPlan, span: Span): Action[] {
  const task = plan.list.syntax && (taskAt(plan, span.start) ?? taskAt(plan, span.end));
  if (!task || task.source.id) return [];
  const { ids, edits } = addIds(plan, [task]);
  return [{ kind: "quickfix", title: `Add id ${quote(ids.join())}`, edits }];
}

/** Unless `asked`, nothing that would light the bulb on an ordinary list or on a task that is fine. */
export function refactorings(analysis: Analysis, span: Span, asked: boolean): Action[] {
  const plan = analysis.plans.find(({ list }) => list.syntax && touches(list.span, span));
  const fixes: (Omit<Action, "kind"> | undefined)[] = [];
  if (plan) {
    const grouping = groupTasks(analysis, plan, span);
    fixes.push(grouping && { title: "Group under an orchestrator", edits: [], ...grouping });
    if (asked || !taskAt(plan, span.start)?.source.id) fixes.push(giveIds(plan));
  } else if (asked) fixes.push(markList(analysis, span));
  return fixes.flatMap((fix) => (fix ? { ...fix, kind: "refactor.rewrite" } : []));
}
