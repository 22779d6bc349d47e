import { groupBy } from "../../base/collections";
import { once, remember } from "../../base/memo";
import { parentOf } from "../formats/workspace";
import { PathEndings } from "../paths/endings";
import type { ProjectFiles } from "../project/projectFiles";
import { normalizePath } from "../schedule/paths";

/** An ending that fits more files than this, as `index.ts` may, says nothing. */
const MOST_NAMESAKES = 3;

export const joinPath = (...parts: readonly string[]): string =>
  normalizePath(parts.filter(Boolean).join("/")).replace(/^\.$/, "");

/** A folder, and then each that holds it, down to the root. */
export const withFoldersAbove = (folder: string): string[] =>
  folder === "" ? [""] : [folder, ...withFoldersAbove(parentOf(folder))];

/** The project as it will be: its files, and those that the plan's tasks write. */
export class PlannedProject {
  private readonly existing = new Map<string, boolean>();
  private readonly texts = new Map<string, string | undefined>();
  private readonly byFolder = once(() => groupBy(this.planned, parentOf));
  private readonly byEnding = once(() => new PathEndings([...this.planned]));
  private readonly foldersByEnding = once(() => new PathEndings([...this.byFolder().keys()]));

  constructor(
    private readonly files: ProjectFiles,
    private readonly planned: ReadonlySet<string>,
  ) {}

  exists(path: string): boolean {
    return remember(this.existing, path, () => !/^(\.\.|\/)|\0/.test(path) && this.files.exists(path));
  }

  has(path: string): boolean {
    return this.planned.has(path) || this.exists(path);
  }

  firstOf(paths: readonly string[]): string | undefined {
    return paths.find((path) => this.has(path));
  }

  /** The file of one of these names in `folder`, or else in the nearest folder above it. */
  nearest(folder: string, ...names: readonly string[]): string | undefined {
    return this.firstOf(withFoldersAbove(folder).flatMap((each) => names.map((name) => joinPath(each, name))));
  }

  textOf(path: string): string | undefined {
    return remember(this.texts, path, () => (this.exists(path) ? this.files.textOf?.(path) : undefined));
  }

  plannedIn(folder: string): readonly string[] {
    return this.byFolder().get(folder) ?? [];
  }

  /** The planned files whose paths end in the first of `endings` that any does. */
  plannedEndingIn(endings: readonly string[]): readonly string[] {
    return firstFew(this.byEnding(), endings);
  }

  plannedFoldersEndingIn(endings: readonly string[]): readonly string[] {
    return firstFew(this.foldersByEnding(), endings);
  }
}

/** `a/b/c`, `b/c` and `c`. */
export const endingsOf = (path: string): string[] => [
  path,
  ...Array.from(path.matchAll(/\//g), ({ index }) => path.slice(index + 1)),
];

function firstFew(index: PathEndings, endings: readonly string[]): readonly string[] {
  const paths = endings.map((ending) => index.endingIn(ending)).find(({ length }) => length > 0) ?? [];
  return paths.length > MOST_NAMESAKES ? [] : paths;
}
