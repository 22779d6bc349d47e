import { dirname, relative, resolve } from "node:path";
import { remember } from "../../base/memo";
import { Refusal } from "../../base/refusal";
import { type Analysis, type AnalysisOptions, type ProjectFiles, toOptions } from "../../planner";
import { gitRoot } from "./disk";
import { diskFiles } from "./diskFiles";
import { diskWorkspace, isFolder } from "./diskWorkspace";
import { type ConfigOnDisk, ProjectConfigs } from "./projectConfigs";

/** Stands for the path of a text that came from no file, such as standard input. */
export const NO_FILE = "-";

/** The projects on disk that documents lie in. It remembers what it has read, so it serves one command. */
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

  /** What the engine needs to know of a document's project. */
  optionsFor(path: string): AnalysisOptions {
    const root = this.rootOf(path);
    const files = remember(this.files, root, () => diskFiles(root));
    return { path: resolve(path), files, workspace: diskWorkspace, ...toOptions(this.configOf(path)?.settings) };
  }

  /** Whether the project file asks for no diagnostics on the document. It can still be planned. */
  ignores(path: string): boolean {
    return path !== NO_FILE && (this.configOf(path)?.ignores(resolve(path)) ?? false);
  }

  /** The project files, of the documents seen so far, that have a fault. */
  get brokenConfigs(): { path: string; analysis: Analysis }[] {
    return this.configs.broken.map(({ path, analysis }) => ({ path: relative(".", path), analysis }));
  }

  /** Standard input lies in no folder, so it takes the settings of its root. */
  private configOf(path: string): ConfigOnDisk | undefined {
    return this.configs.above(path === NO_FILE ? this.rootOf(path) : dirname(resolve(path)));
  }
}
