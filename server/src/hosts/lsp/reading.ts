import { type Analysis, analyze, asSeenFrom } from "../../planner";
import { noFiles } from "../../planner/project/projectFiles";
import type { DocumentSettings } from "./workspace/configuration";
import type { ListingsUsed } from "./workspace/fileIndex";
import type { PlanFiles } from "./workspace/planFiles";
import type { Place } from "./workspace/workspace";

/** A document, or the folder of a plan, with all that its analysis is made from. */
export interface ReadingInputs {
  readonly uri: string;
  /** The path of `uri`, as the engine is told it. */
  readonly path: string;
  readonly text: string;
  readonly place: Place;
  readonly settings: DocumentSettings;
  readonly planFiles: PlanFiles | undefined;
}

/** An analysis, and what tells whether it still holds. */
export interface Reading extends ReadingInputs {
  readonly analysis: Analysis;
  readonly listingsUsed: ListingsUsed;
  /** That of `planFiles` at the time. */
  readonly revision: number | undefined;
}

/** All that a reading depends on besides its text and settings. */
export type ReadingSources = Pick<Reading, "place" | "listingsUsed" | "planFiles" | "revision">;

/** The latest reading of each plan over many files. Its members share it, so a keystroke costs one analysis. */
const folderReadings = new WeakMap<PlanFiles, Reading>();

/** Analyses by what is known now, and starts to read the files and folders that were missing. */
export function read(inputs: ReadingInputs): Reading {
  const reading = sharedReading(inputs) ?? newReading(inputs);
  if (reading.planFiles && isOfSavedFolder(reading)) folderReadings.set(reading.planFiles, reading);
  return reading.settings.isIgnored ? { ...reading, analysis: withoutFindings(reading.analysis) } : reading;
}

/** Whether reading again, with the same text and settings, would give the same. */
export const isCurrent = ({ place, listingsUsed, planFiles, revision }: ReadingSources): boolean =>
  planFiles?.revision === revision && (place.files?.holds(listingsUsed) ?? true);

/**
 * What `latest` gives once nothing that it needs is missing. The project's folders are waited for only briefly, but a
 * plan's own files for as long as they take: without one of them its findings would be false.
 */
export async function whenComplete<Result extends Reading | undefined>(latest: () => Result): Promise<Result> {
  for (;;) {
    const before = latest();
    if (!before) return before;
    if (await before.place.files?.improves(before.listingsUsed)) continue;
    const reading = latest();
    const arrival = reading?.planFiles?.arrival;
    if (!arrival) return reading;
    await arrival;
  }
}

/** False for a plan in one file, and for a member that the others cannot see because it is not in their folder. */
export const isOfSavedFolder = ({ analysis: { sources, document }, planFiles }: Reading): boolean =>
  sources.folder !== undefined && (!document || planFiles?.isListed(document.path) === true);

/** The URI of the plan's folder if it has many files, and otherwise that of the document. */
export const planUriOf = ({ uri, analysis, planFiles }: Reading): string =>
  analysis.sources.folder !== undefined && planFiles ? planFiles.uri.toString() : uri;

function newReading(inputs: ReadingInputs): Reading {
  const { path, text, place, settings, planFiles } = inputs;
  const options = {
    ...settings.options,
    path,
    files: place.files ?? noFiles,
    workspace: planFiles,
    cache: planFiles?.cache,
  };
  const compute = (): Analysis => analyze(text, options);
  const { value, listingsUsed } = place.files?.track(compute) ?? { value: compute(), listingsUsed: new Map() };
  return { ...inputs, analysis: value, listingsUsed, revision: planFiles?.revision };
}

function sharedReading(inputs: ReadingInputs): Reading | undefined {
  const { path, text, place, settings, planFiles } = inputs;
  const known = planFiles && folderReadings.get(planFiles);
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
