// The files that each format's tool keeps beside a plan, and that a worker should know.
import { unique } from "../../../base/collections";
import type { SourceKind } from "../model";
import { parentOf, type PlanWorkspace } from "../workspace";

interface Companions {
  /** The names in a folder that count. A folder's name ends in `/`. */
  readonly names: RegExp;
  /** From the plan's folder. By default that itself. */
  readonly folder?: (planFolder: string) => string;
}

/** A folder that lies in the same place as the plan's ancestor `name`. */
const besideThe =
  (name: string, folder: string) =>
  (planFolder: string): string =>
    `/${planFolder}/`.slice(1, `/${planFolder}/`.lastIndexOf(`/${name}/`) + 1) + folder;

const COMPANIONS: Readonly<Record<SourceKind, readonly Companions[]>> = {
  "spec-kit": [
    { names: /^((spec|plan|data-model|research|quickstart)\.md|contracts\/)$/i },
    { names: /^constitution\.md$/i, folder: besideThe("specs", ".specify/memory") },
    { names: /^constitution\.md$/i, folder: besideThe("specs", "memory") },
  ],
  kiro: [
    { names: /^(requirements|bugfix|design|research)\.md$/i },
    { names: /^steering\/$/, folder: besideThe(".kiro", ".kiro") },
  ],
  openspec: [
    { names: /^((proposal|design)\.md|specs\/)$/i },
    { names: /^(project\.md|config\.ya?ml)$/i, folder: besideThe("openspec", "openspec") },
  ],
  gsd: [
    { names: /(^|-)(CONTEXT|RESEARCH|PATTERNS|UI-SPEC)\.md$/ },
    { names: /^((PROJECT|REQUIREMENTS|ROADMAP)\.md|codebase\/)$/, folder: besideThe(".planning", ".planning") },
  ],
  "task-master": [{ names: /prd.*\.(md|txt)$/i, folder: besideThe(".taskmaster", ".taskmaster/docs") }],
  "backlog-md": [{ names: /^(docs|decisions)\/$/ }],
  ralph: [{ names: /^progress\.txt$/ }],
};

/** Those that exist, in the form of the document's path. An empty folder is none. */
export function companionsOf(kind: SourceKind, planFolder: string, workspace: PlanWorkspace): string[] {
  const found = (COMPANIONS[kind] ?? []).flatMap(({ names, folder: folderFor }) => {
    const folder = folderFor?.(planFolder) ?? planFolder;
    const paths = workspace.list(folder).filter((name) => names.test(name));
    return paths.toSorted().map((name) => (folder ? `${folder}/${name}` : name));
  });
  return unique(found).filter((path) => !path.endsWith("/") || workspace.list(parentOf(path)).length > 0);
}

/** What GSD's roadmap says about a phase. */
export function roadmapEntryOf(phaseFolder: string, workspace: PlanWorkspace): string | undefined {
  const number = /\/(?:[A-Z]+-)?0*(\d+(?:\.\d+)?)-[^/]*$/.exec(phaseFolder)?.[1];
  const roadmap = workspace.read(besideThe(".planning", ".planning/ROADMAP.md")(phaseFolder));
  const sections = roadmap?.replace(/\r\n?/g, "\n").split(/^(?=#{1,4} )/m);
  const entry = sections?.find((section) => number && /^#+ Phase 0*(\d+(?:\.\d+)?)/.exec(section)?.[1] === number);
  return entry?.split(/^\W*Plans\W*:/m)[0]?.trim();
}
