// What the name of a file or folder tells, before anything is read.
import picomatch from "picomatch/posix";
import { remember } from "../../base/memo";
import type { FolderFormat, FormatDescription } from "./format";
import { folderFormats, formats } from "./registry";
import { portablePath } from "./workspace";

const MARKDOWN = /\.(md|markdown|mdx|mdown|mkd)$/i;

const matchers = new Map<FormatDescription, (path: string) => boolean>();

/** Whether `path` is where the format's tool keeps its files. */
export const isUsualPlace = (format: FormatDescription, path: string): boolean =>
  remember(matchers, format, () => picomatch([...format.globs], { dot: true, nocase: true }))(path);

/** Whether a search for plans should read the file. */
export const mayHoldPlan = (path: string): boolean =>
  MARKDOWN.test(path) || formats.some((format) => isUsualPlace(format, portablePath(path)));

export interface FolderPlace {
  readonly format: FolderFormat;
  readonly folder: string;
  /** Otherwise the path names the folder. */
  readonly isMember: boolean;
}

export function folderPlaceOf(path: string): FolderPlace | undefined {
  for (const format of folderFormats) {
    const owner = format.folderOfMember(path);
    const folder = owner ?? format.folderMeantBy(path);
    if (folder !== undefined) return { format, folder, isMember: owner !== undefined };
  }
  return undefined;
}

/** The folder of the plan over many files that `path` would name or belong to. */
export const planFolderOf = (path: string): string | undefined => folderPlaceOf(portablePath(path))?.folder;
