import { type Analysis, analyze, asSeenFrom, type KeptWork, noFiles } from "../../planner";
import type { DocumentSettings } from "./workspace/configuration";
import type { ListingsUsed } from "./workspace/fileIndex";
import type { PlanFiles } from "./workspace/planFiles";
import type { Place } from "./workspace/workspace";

/** A document, or the folder of a plan, with all that its analysis is made from. */
export interface AnalysisInputs {
  readonly uri: string;
  /** The path of `uri`, as the engine is told it. */
  readonly path: string;
  readonly text: string;
  readonly place: Place;
  readonly settings: DocumentSettings;
  readonly planFiles: PlanFiles | undefined;
  /** For a document that is being edited. */
  readonly kept?: KeptWork;
}

/** An analysis, and what tells whether it still holds. */
export interface TrackedAnalysis extends AnalysisInputs {
  readonly analysis: Analysis;
  readonly listingsUsed: ListingsUsed;
  /** That of `planFiles` at the time. */
  readonly revision: number | undefined;
}

/** All that an analysis depends on besides its text and settings. */
export type AnalysisDependencies = Pick<TrackedAnalysis, "place" | "listingsUsed" | "planFiles" | "revision">;

/** The latest analysis of each plan over many files. Its members share it, so a keystroke costs one analysis. */
const folderAnalyses = new WeakMap<PlanFiles, TrackedAnalysis>();

/** Analyses by what is known now, and starts to read the files and folders that were missing. */
export function analyzeTracked(inputs: AnalysisInputs): TrackedAnalysis {
  const tracked = sharedAnalysis(inputs) ?? newAnalysis(inputs);
  if (tracked.planFiles && isOfSavedFolder(tracked)) folderAnalyses.set(tracked.planFiles, tracked);
  return tracked.settings.isIgnored ? { ...tracked, analysis: withoutFindings(tracked.analysis) } : tracked;
}

/** Whether analysing again, with the same text and settings, would give the same. */
export const isCurrent = ({ place, listingsUsed, planFiles, revision }: AnalysisDependencies): boolean =>
  planFiles?.revision === revision && (place.files?.holds(listingsUsed) ?? true);

/**
 * What `latest` gives once nothing that it needs is missing. The project's folders are waited for only briefly, but a
 * plan's own files for as long as they take: without one of them its findings would be false.
 */
export async function whenComplete<Result extends TrackedAnalysis | undefined>(latest: () => Result): Promise<Result> {
  for (;;) {
    const before = latest();
    if (!before) return before;
    if (await before.place.files?.improves(before.listingsUsed)) continue;
    const tracked = latest();
    const arrival = tracked?.planFiles?.arrival;
    if (!arrival) return tracked;
    await arrival;
  }
}

/** False for a plan in one file, and for a member that the others cannot see because it is not in their folder. */
export const isOfSavedFolder = ({ analysis: { sources, document }, planFiles }: TrackedAnalysis): boolean =>
  sources.folder !== undefined && (!document || planFiles?.isListed(document.path) === true);

/** The URI of the plan's folder if it has many files, and otherwise that of the document. */
export const planUriOf = ({ uri, analysis, planFiles }: TrackedAnalysis): string =>
  analysis.sources.folder !== undefined && planFiles ? planFiles.uri.toString() : uri;

function newAnalysis(inputs: AnalysisInputs): TrackedAnalysis {
  const { path, text, place, settings, planFiles, kept } = inputs;
  const options = {
    ...settings.options,
    path,
    files: place.files ?? noFiles,
    workspace: planFiles,
    cache: planFiles?.cache,
    kept,
  };
  const compute = (): Analysis => analyze(text, options);
  const { value, listingsUsed } = place.files?.track(compute) ?? { value: compute(), listingsUsed: new Map() };
  return { ...inputs, analysis: value, listingsUsed, revision: planFiles?.revision };
}

function sharedAnalysis(inputs: AnalysisInputs): TrackedAnalysis | undefined {
  const { path, text, place, settings, planFiles } = inputs;
  const known = planFiles && folderAnalyses.get(planFiles);
  if (!known || known.place.files !== place.files || !isCurrent(known)) return undefined;
  // A request may carry a text of its own, which nobody else must be given.
  const { document } = known.analysis;
  if (document && document.text !== planFiles.knownText(document.path)) return undefined;
  if (JSON.stringify(known.settings.options) !== JSON.stringify(settings.options)) return undefined;
  const analysis = asSeenFrom(known.analysis, path, text);
  return analysis && { ...known, ...inputs, analysis };
}

const withoutFindings = (analysis: Analysis): Analysis => ({
  ...analysis,
  plans: analysis.plans.map((plan) => ({ ...plan, findings: [] })),
  findings: [],
});
