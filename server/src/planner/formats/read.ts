import { enforceSize, LimitExceeded } from "../limits";
import { completeFileNames } from "./fileNames";
import { type FolderPlan, openFolderPlan, ParseCache } from "./folderPlans";
import { fileFormats } from "./registry";
import type { TaskList } from "./taskList";
import { folderPlaceOf, isUsualPlace } from "./places";
import { readSelectLists } from "./select";
import type { KeptItems } from "./select/stretches";
import { type SourceFile, SourceMap } from "./sourceMap";
import { noWorkspace, type PlanWorkspace, portablePath, withoutRefusals } from "./workspace";

export interface ReadOptions {
  /** The document's path or name, which can tell its format. It may also be the folder of a plan over many files. */
  readonly path?: string;
  /** Without it a document is read alone, so it is never the member of a folder's plan. */
  readonly workspace?: PlanWorkspace;
  /** For a host that reads the same folder again. */
  readonly cache?: ParseCache;
  readonly kept?: { readonly items: KeptItems };
}

/** The files that a document stands for. */
export interface Reading {
  readonly sources: SourceMap;
  /** Undefined if a folder was named. */
  readonly document: SourceFile | undefined;
  /** It throws for a document that is broken or past a limit. */
  readonly readLists: () => TaskList[];
}

/** Reads a document in whichever format it has. A marked list always wins, and a path is tried before content. */
export function readDocument(text: string, { path: given = "", workspace, cache, kept }: ReadOptions): Reading {
  const path = portablePath(given);
  const folderPlan = workspace && folderPlanOf(text, path, workspace);
  const sources = folderPlan?.sources ?? new SourceMap([{ path, text }]);
  return {
    sources,
    document: sources.fileNamed(path),
    readLists: () =>
      folderPlan
        ? completed([folderPlan.read(cache ?? new ParseCache())])
        : readLists(text, path, workspace, kept?.items),
  };
}

function folderPlanOf(text: string, path: string, workspace: PlanWorkspace): FolderPlan | undefined {
  const place = folderPlaceOf(path);
  if (!place || hasMarkedList(text)) return undefined;
  return openFolderPlan(place.format, place.folder, workspace, place.isMember ? { path, text } : undefined);
}

function hasMarkedList(text: string): boolean {
  try {
    return readSelectLists(text).length > 0;
  } catch (error) {
    if (error instanceof LimitExceeded) return true;
    throw error;
  }
}

/** The lists that lie in one file. */
export function readLists(text: string, given = "", workspace = noWorkspace, kept?: KeptItems): TaskList[] {
  const marked = readSelectLists(text, kept);
  if (marked.length > 0) return marked;
  const path = portablePath(given);
  const suspected = fileFormats.filter((format) => format.suspects(text, path));
  if (suspected.length > 0) enforceSize(text);
  suspected.sort((a, b) => Number(isUsualPlace(b, path)) - Number(isUsualPlace(a, path)));
  for (const format of suspected) {
    const lists = format.read(text, path, withoutRefusals(workspace));
    if (lists.length > 0) return completed(lists);
  }
  return [];
}

function completed(lists: TaskList[]): TaskList[] {
  for (const { tasks } of lists) completeFileNames(tasks);
  return lists;
}
