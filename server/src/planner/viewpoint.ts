import type { Analysis } from "./analysis";
import { mentionsSelect } from "./formats/select/marker";

/**
 * The analysis of a plan over many files as it would be for another of its members, or for its folder, at no cost.
 * Undefined where that takes a reading of its own: the text differs, or it may hold a marked list.
 */
export function asSeenFrom(analysis: Analysis, path: string, text: string): Analysis | undefined {
  const { sources, options } = analysis;
  const document = sources.fileNamed(path);
  const isSamePlan = document ? document.text === text && !mentionsSelect(text) : path === sources.folder;
  return isSamePlan ? { ...analysis, document, options: { ...options, path } } : undefined;
}
