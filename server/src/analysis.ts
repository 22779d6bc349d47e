import { LimitExceeded } from "./limits";
import { type Plan, planList, type PlanOptions } from "./plan/plan";
import { Refusal } from "./refusal";
import { findingsOf, type Severities } from "./rules/findings";
import type { Finding } from "./rules/rule";
import { readLists } from "./sources";
import { mentionsSelect } from "./sources/select/marker";
import { contains } from "./text/span";
import { plural } from "./text/words";

export interface AnalysisOptions extends PlanOptions {
  /** The document's path or name, which can tell its format. */
  readonly path?: string;
  readonly severities?: Severities;
  /** `false` turns the checks of spec-kit files off. They can still be planned. */
  readonly specKit?: boolean;
}

export interface CheckedPlan extends Plan {
  readonly findings: readonly Finding[];
}

/** All that is known about one version of a document. Every feature of every shell reads from this. */
export interface Analysis {
  readonly text: string;
  readonly options: AnalysisOptions;
  readonly plans: readonly CheckedPlan[];
  readonly findings: readonly Finding[];
  /** Set if the document is past a limit. It then has no plans, and this as its one finding. */
  readonly refusal?: LimitExceeded;
}

/** Never throws, whatever the text. */
export function analyze(text: string, options: AnalysisOptions = {}): Analysis {
  try {
    const plans = readLists(text).map((list) => {
      const plan = planList(list, options);
      const isChecked = list.kind !== "spec-kit" || options.specKit !== false;
      return { ...plan, findings: isChecked ? findingsOf(plan, options.severities) : [] };
    });
    return { text, options, plans, findings: plans.flatMap((plan) => plan.findings) };
  } catch (error) {
    if (!(error instanceof LimitExceeded)) throw error;
    const finding: Finding = { code: "limit_exceeded", severity: "error", span: error.span, message: error.message };
    return { text, options, plans: [], findings: [finding], refusal: error };
  }
}

export const planAt = ({ plans }: Analysis, offset: number): CheckedPlan | undefined =>
  plans.find(({ list }) => contains(list.span, offset));

/** The plan of list `number`, counted from 1, or a refusal that says why there is none. */
export function requirePlan({ plans, refusal, text }: Analysis, number = 1): CheckedPlan {
  const plan = plans[number - 1];
  if (plan) return plan;
  if (refusal) throw refusal;
  if (plans.length > 0)
    throw new Refusal(`There is no list ${number}: the document has ${plural(plans.length, "list")}.`);
  const cause = mentionsSelect(text)
    ? "$select is mentioned, but not as a marker directly above a list"
    : "nothing is marked";
  throw new Refusal(`No task list to plan: ${cause}. Put the line "Use $select:" directly above the list.`);
}
