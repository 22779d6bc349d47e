import { type TextDocument, Uri, window, workspace } from "vscode";
import type { BriefOptions, ListOutline } from "../../../server/src/protocol/handoff";
import type { ShownPlan } from "../preview/planPanel";

/** The plan that a command is about, as the person sees it. */
export interface Subject {
  readonly document: TextDocument;
  /** Those that the preview has for it. */
  readonly options: BriefOptions;
  /** Known if the command came from the preview. */
  readonly list?: number;
}

export function subjectOf(document: TextDocument, shown: ShownPlan | undefined): Subject {
  const { cap, assumeDisjoint, parallel }: BriefOptions = shown?.consistsOf(document.uri.toString())
    ? shown.options
    : {};
  return { document, options: { cap, assumeDisjoint, parallel } };
}

/** The preview's plan if it has the focus or no file is open, and otherwise the active file. */
export async function activeSubject(shown: ShownPlan | undefined): Promise<Subject | undefined> {
  const active = window.activeTextEditor?.document;
  if (!shown || (active && !shown.hasFocus)) return active && subjectOf(active, shown);
  return { ...subjectOf(await workspace.openTextDocument(Uri.parse(shown.file)), shown), list: shown.options.list };
}

/** Each with its index. The one that the file's own tool works on comes first. */
export const defaultFirst = (lists: readonly ListOutline[]): [number, ListOutline][] =>
  [...lists.entries()].sort(([, a], [, b]) => Number(b.isDefault) - Number(a.isDefault));

export const listLabel = ({ name, isDefault }: ListOutline, list: number): string =>
  (name ?? `List ${list + 1}`) + (isDefault ? " (current)" : "");
