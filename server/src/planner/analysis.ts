import { Refusal } from "../base/refusal";
import { applyEdits, type Edit } from "../base/text/edit";
import { contains } from "../base/text/span";
import { plural } from "../base/text/words";
import { FORMAT_NAMES, formatOf, formats } from "./formats";
import type { TaskList } from "./formats/taskList";
import { isUsualPlace } from "./formats/places";
import { planNumber, readPlanNotes } from "./formats/planNotes";
import { readDocument, type ReadOptions } from "./formats/read";
import { mentionsSelect } from "./formats/select/marker";
import { type SourceFile, SourceMap } from "./formats/sourceMap";
import { InvalidSyntax } from "./formats/tree";
import { noWorkspace, portablePath } from "./formats/workspace";
import type { KeptWork } from "./keptWork";
import { LimitExceeded } from "./limits";
import { findingsOf, type Severities } from "./rules/findings";
import type { Finding } from "./rules/rule";
import { type Plan, planList, type PlanOptions } from "./schedule/plan";
import { planSlices, type Triage, type TriageOptions } from "./schedule/triage";

export interface AnalysisOptions extends ReadOptions, PlanOptions, TriageOptions {
  readonly severities?: Severities;
  /** For a host that analyses one document again after each edit. */
  readonly kept?: KeptWork;
  /** `false` turns the checks of spec-kit files off. They can still be planned. */
  readonly specKit?: boolean;
}

export interface CheckedPlan extends Plan {
  readonly findings: readonly Finding[];
  /** Present for a format that triages its work under way. */
  readonly triage?: Triage;
}

/** All that is known about one version of a document. Every feature of every shell reads from this. */
export interface Analysis {
  /** What every span counts in: the document, or all the files of the plan that it belongs to. */
  readonly text: string;
  readonly sources: SourceMap;
  /** The file that was given. Undefined if the folder of a plan was. */
  readonly document: SourceFile | undefined;
  readonly options: AnalysisOptions;
  readonly plans: readonly CheckedPlan[];
  readonly findings: readonly Finding[];
  /** Set if the document is past a limit, or is broken JSON or YAML. It then has no plans, and this as its one finding. */
  readonly refusal?: LimitExceeded | InvalidSyntax;
}

/** Never throws, whatever the text. */
export function analyze(text: string, options: AnalysisOptions = {}): Analysis {
  options.kept?.startAnalysis();
  const { sources, document, readLists } = readDocument(text, options);
  const read = { text: sources.text, sources, document, options };
  try {
    const plans = readLists().map((list) => checkedPlan(list, sources.text, options));
    return { ...read, plans, findings: plans.flatMap((plan) => plan.findings) };
  } catch (error) {
    if (!(error instanceof LimitExceeded || error instanceof InvalidSyntax)) throw error;
    const code = error instanceof LimitExceeded ? "limit_exceeded" : "invalid_syntax";
    const finding: Finding = { code, severity: "error", span: error.span, message: error.message };
    return { ...read, plans: [], findings: [finding], refusal: error };
  }
}

/** For a file that holds no plan, such as the project file, so that its findings are shown as any others are. */
export function findingsOnly(text: string, findings: readonly Finding[]): Analysis {
  const sources = new SourceMap([{ path: "", text }]);
  return { text, sources, document: sources.fileAt(0), options: {}, plans: [], findings };
}

/** The same document after `edits`, which may lie in any file of its plan, and with `changed` options. */
export function reanalyze(analysis: Analysis, edits: readonly Edit[], changed: AnalysisOptions = {}): Analysis {
  const { sources, document } = analysis;
  const options = { ...analysis.options, ...changed };
  if (sources.folder === undefined) return analyze(applyEdits(analysis.text, edits), options);
  const byFile = sources.editsByFile(edits);
  const texts = new Map([...byFile].map(([file, own]) => [file.path, applyEdits(file.text, own)]));
  const outer = options.workspace ?? noWorkspace;
  const workspace = {
    read: (path: string) => texts.get(path) ?? outer.read(path),
    list: (folder: string) => outer.list(folder),
  };
  return analyze(document ? (texts.get(document.path) ?? document.text) : "", { ...options, workspace });
}

/** Whether a list gets findings. One that does not can still be planned. */
export function isChecked(list: TaskList, options: AnalysisOptions): boolean {
  const { setting } = formatOf(list);
  return !list.isArchived && (setting === undefined || options[setting] !== false);
}

function checkedPlan(list: TaskList, text: string, options: AnalysisOptions): CheckedPlan {
  const plan = formatOf(list).traits.triagesWorkUnderWay ? planSlices(list, options) : planList(list, options);
  return { ...plan, findings: isChecked(list, options) ? findingsOf(plan, text, options.severities) : [] };
}

export const planAt = ({ plans }: Analysis, offset: number): CheckedPlan | undefined =>
  plans.find(({ list }) => contains(list.span, offset));

/** The list that is meant when none is asked for, counted from 0. */
export function defaultListIndex({ plans }: Analysis): number {
  const index = plans.findIndex(({ list }) => list.isDefault);
  return Math.max(index, 0);
}

/** The plan of list `number`, counted from 1, or a refusal that says why there is none. */
export function requirePlan(analysis: Analysis, number = defaultListIndex(analysis) + 1): CheckedPlan {
  const { plans, refusal, text, options } = analysis;
  const plan = plans[number - 1];
  if (plan) return plan;
  if (refusal) throw refusal;
  if (plans.length > 0)
    throw new Refusal(`There is no list ${number}: the document has ${plural(plans.length, "list")}.`);
  if (number === 1 && planNumber(options.path ?? "") !== undefined)
    return checkedPlan(readPlanNotes(text), text, options);
  throw new Refusal(`No task list to plan: ${whyNoList(analysis)}`);
}

/** Why a document holds no list, and what would make it one. It reads on after a colon. */
export function whyNoList({ text, options }: Analysis): string {
  const marker = 'To plan a list, put the line "Use $select:" directly above it.';
  if (mentionsSelect(text)) return `$select is mentioned, but not as a marker directly above a list. ${marker}`;
  // Kiro's place lies within spec-kit's, and the registry has the narrower one later.
  const meant = formats.findLast((format) => isUsualPlace(format, portablePath(options.path ?? "")));
  const waysOut = `${marker} To have an agent turn freer text into a plan, use "orchplan draft --from FILE".`;
  return meant
    ? `its place suggests ${meant.label}, but that format takes ${meant.example}. ${waysOut}`
    : `this is none of ${FORMAT_NAMES}. ${waysOut}`;
}
