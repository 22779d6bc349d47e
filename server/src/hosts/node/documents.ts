import { statSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import { type Analysis, analyze, type AnalysisOptions, type CheckedPlan, requirePlan } from "../../planner/analysis";
import { toOptions } from "../../planner/project/settings";
import { limits } from "../../planner/limits";
import { remember } from "../../base/memo";
import type { Provenance } from "../../planner/output/orchPlan";
import { filesUnder, type ProjectFiles } from "../../planner/project/projectFiles";
import { Refusal } from "../../base/refusal";
import { locator } from "../../base/text/positions";
import { gitRoot } from "./disk";
import { diskFiles } from "./diskFiles";
import { type ConfigOnDisk, ProjectConfigs } from "./projectConfigs";
import { readTextFile, type TextFile } from "./textFile";

/** A character takes up to three bytes; the engine holds the exact limit. */
export const MAX_DOCUMENT_BYTES = 3 * limits.characters;

const MARKDOWN = /\.(md|markdown|mdx|mdown|mkd)$/i;

export const isFolder = (path: string): boolean => {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
};

export const readDocument = (path: string): TextFile => readTextFile(path, MAX_DOCUMENT_BYTES);

/** The markdown files under a folder that git does not ignore. A folder that was asked for by name is never ignored. */
export function markdownUnder(folder: string): string[] {
  const root = gitRoot(folder) ?? resolve(folder);
  const inside = relative(root, folder).split(sep).filter(Boolean);
  const repository = diskFiles(root);
  const isListed = inside.every((name, depth) =>
    repository.list(inside.slice(0, depth).join("/")).includes(`${name}/`),
  );
  const base = isListed ? inside.join("/") : "";
  return [...filesUnder(isListed ? repository : diskFiles(folder), base)]
    .filter((path) => MARKDOWN.test(path))
    .map((path) => join(folder, path.slice(base.length)))
    .sort();
}

/** Analyses documents against their projects on disk. It remembers what it has read, so it serves one run. */
export class Projects {
  private readonly files = new Map<string, ProjectFiles>();
  private readonly roots = new Map<string, string>();
  private readonly configs = new ProjectConfigs();

  /** Without `root`, a document's project is its git repository, or else the working directory. */
  constructor(private readonly root?: string) {
    if (root !== undefined && !isFolder(root)) throw new Refusal(`the root ${root} is not a folder`);
  }

  rootOf(path: string): string {
    const folder = dirname(path);
    return remember(this.roots, folder, () => resolve(this.root ?? gitRoot(folder) ?? "."));
  }

  analyze(path: string, text: string, options: AnalysisOptions = {}): Analysis {
    const root = this.rootOf(path);
    const files = remember(this.files, root, () => diskFiles(root));
    return analyze(text, { path: resolve(path), files, ...toOptions(this.configOf(path)?.settings), ...options });
  }

  /** Whether the project file asks for no diagnostics on the document. It can still be planned. */
  ignores(path: string): boolean {
    return path !== "-" && (this.configOf(path)?.ignores(resolve(path)) ?? false);
  }

  /** The project files, of the documents seen so far, that have a fault. */
  get brokenConfigs(): { path: string; analysis: Analysis }[] {
    return this.configs.broken.map(({ path, analysis }) => ({ path: relative(".", path), analysis }));
  }

  /** Standard input lies in no folder, so it takes the settings of its root. */
  private configOf(path: string): ConfigOnDisk | undefined {
    return this.configs.above(path === "-" ? this.rootOf(path) : dirname(resolve(path)));
  }
}

/** List `number` of a document, counted from 1. A refusal names the file. */
export function planOf(analysis: Analysis, path: string, number?: number): CheckedPlan {
  try {
    return requirePlan(analysis, number);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const line = analysis.refusal && `:${locator(analysis.text)(analysis.refusal.span).line}`;
    throw new Refusal(`${path}${line ?? ""}: ${error.message}`);
  }
}

export function provenanceOf({ text }: Analysis, { list }: CheckedPlan, path: string): Provenance {
  return { locator: `${path}:${locator(text)(list.anchor).line}`, createdAt: now() };
}

/** Honours https://reproducible-builds.org/specs/source-date-epoch/. */
function now(): Date {
  const epoch = process.env.SOURCE_DATE_EPOCH;
  if (!epoch) return new Date();
  if (!/^\d{1,11}$/.test(epoch)) throw new Refusal(`SOURCE_DATE_EPOCH must be a number of seconds, not "${epoch}"`);
  return new Date(Number(epoch) * 1000);
}
