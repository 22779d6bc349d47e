import { LimitExceeded } from "./limits";
import { type Plan, planList, type PlanOptions } from "./schedule/plan";
import { Refusal } from "../base/refusal";
import { findingsOf, type Severities } from "./rules/findings";
import type { Finding } from "./rules/rule";
import { FORMAT_NAMES, readLists } from "./formats";
import type { TaskList } from "./formats/model";
import { planNotes, planNumber } from "./formats/planNotes";
import { mentionsSelect } from "./formats/select/marker";
import { InvalidSyntax } from "./formats/tree";
import { contains } from "../base/text/span";
import { plural } from "../base/text/words";
import { planSlices, type Triage, type TriageOptions } from "./schedule/triage";

export interface AnalysisOptions extends PlanOptions, TriageOptions {
  /** The document's path or name, which can tell its format. */
  readonly path?: string;
  readonly severities?: Severities;
  /** `false` turns the checks of spec-kit files off. They can still be planned. */
  readonly specKit?: boolean;
}

export interface CheckedPlan extends Plan {
  readonly findings: readonly Finding[];
  /** Present for SLICES.md. */
  readonly triage?: Triage;
}

/** All that is known about one version of a document. Every feature of every shell reads from this. */
export interface Analysis {
  readonly text: string;
  readonly options: AnalysisOptions;
  readonly plans: readonly CheckedPlan[];
  readonly findings: readonly Finding[];
  /** Set if the document is past a limit, or is broken JSON or YAML. It then has no plans, and this as its one finding. */
  readonly refusal?: LimitExceeded | InvalidSyntax;
}

/** Never throws, whatever the text. */
export function analyze(text: string, options: AnalysisOptions = {}): Analysis {
  try {
    const plans = readLists(text, options.path).map((list) => checkedPlan(list, options));
    return { text, options, plans, findings: plans.flatMap((plan) => plan.findings) };
  } catch (error) {
    if (!(error instanceof LimitExceeded || error instanceof InvalidSyntax)) throw error;
    const code = error instanceof LimitExceeded ? "limit_exceeded" : "invalid_syntax";
    const finding: Finding = { code, severity: "error", span: error.span, message: error.message };
    return { text, options, plans: [], findings: [finding], refusal: error };
  }
}

function checkedPlan(list: TaskList, options: AnalysisOptions): CheckedPlan {
  const plan = list.kind === "slices" ? planSlices(list, options) : planList(list, options);
  const isChecked = list.kind !== "spec-kit" || options.specKit !== false;
  return { ...plan, findings: isChecked ? findingsOf(plan, options.severities) : [] };
}

export const planAt = ({ plans }: Analysis, offset: number): CheckedPlan | undefined =>
  plans.find(({ list }) => contains(list.span, offset));

/** The plan of list `number`, counted from 1, or a refusal that says why there is none. */
export function requirePlan({ plans, refusal, text, options }: Analysis, number = 1): CheckedPlan {
  const plan = plans[number - 1];
  if (plan) return plan;
  if (refusal) throw refusal;
  if (plans.length > 0)
    throw new Refusal(`There is no list ${number}: the document has ${plural(plans.length, "list")}.`);
  // Only when asked: to the editor and to `check`, plan-N.md is ordinary markdown.
  if (number === 1 && planNumber(options.path ?? "") !== undefined) return checkedPlan(planNotes(text), options);
  const cause = mentionsSelect(text)
    ? "$select is mentioned, but not as a marker directly above a list"
    : `this is none of ${FORMAT_NAMES}`;
  throw new Refusal(`No task list to plan: ${cause}. To plan a list, put the line "Use $select:" directly above it.`);
}
