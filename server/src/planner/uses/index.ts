// The files that a task uses and does not edit: those that its prose names, and those that its code imports.
import { filterMap, flatMap, groupBy, NONE } from "../../base/collections";
import { once, recently, remember } from "../../base/memo";
import { scanLines } from "../formats/markdownLines";
import { pathsInRemark, pathsInText } from "../paths/pathsInText";
import { isSpeltLikeFile, isUsualRootFile } from "../paths/spelling";
import type { ProjectFiles } from "../project/projectFiles";
import { literalPart, normalizePath } from "../schedule/paths";
import type { Task } from "../schedule/task";
import { go } from "./go";
import { javaScript } from "./javaScript";
import type { Import, Language } from "./language";
import { joinPath, PlannedProject } from "./plannedProject";
import { python } from "./python";
import { rust } from "./rust";

export interface Use {
  readonly path: string;
  readonly kind: "import" | "mention";
  /** The words of the task's text that lead to it. */
  readonly written: string;
  /** A doubt is enough for a wait, and not for a finding. */
  readonly isSure: boolean;
}

/** What a text says, before the project is looked at. */
interface Said {
  readonly mentions: readonly Use[];
  readonly imports: readonly (Import & { readonly language: Language })[];
}

const LANGUAGES = [javaScript, python, go, rust];
const MAY_IMPORT = /import|require|from ["']|\.mock|\buse \w+::|\bmod \w+;/;
const SHELL = /^(|sh|bash|zsh|shell|console|powershell|text)$/i;
const LEFT_ALONE = /\b(do not|don't|never|without) (touch|edit|modify|chang|import|us)\w* (the )?[`*]*$/i;
/** Code does not say which of its task's files it is for, so each is tried, up to this many. */
const MOST_IMPORTERS = 20;
const NOTHING: Said = { mentions: [], imports: [] };

export type UsesOf = (task: Task) => readonly Use[];

/** For the tasks of one list, which must have their scopes. */
export function usesAmong(tasks: readonly Task[], files: ProjectFiles): UsesOf {
  const project = once(() => new PlannedProject(files, new Set(flatMap(tasks, pathsOf))));
  const known = new Map<Task, readonly Use[]>();
  return (task) => {
    const { title, description = "", fullText = `${title}\n${description}` } = task.source;
    const said = saidIn(fullText);
    if (said === NOTHING) return NONE;
    return remember(known, task, () => usesOf(said, pathsOf(task), project));
  };
}

const pathsOf = ({ scope }: Task): string[] =>
  filterMap(scope.entries, ({ path, prefixes, unclear }) => (prefixes.length > 0 && !unclear ? path : undefined));

const saidIn = recently((text): Said => {
  const mentions = scanLines(text).flatMap(({ text: line, fence }) => {
    if (fence && !SHELL.test(fence.language)) return [];
    const inProse = (fence ? [] : pathsInText(line)).filter(({ kind }) => kind === "file");
    const inCommands = fence || line.includes("`") ? pathsInRemark(line) : [];
    const named = new Set(inProse.map(({ value }) => value));
    return [
      ...inProse
        .filter(({ start }) => !LEFT_ALONE.test(line.slice(Math.max(start - 40, 0), start)))
        .map(({ value, start, end }) => mention(value, line.slice(start, end), true)),
      ...inCommands.flatMap((path) => (named.has(path) || !isSpeltLikeFile(path) ? [] : mention(path, path, false))),
    ];
  });
  const imports = (MAY_IMPORT.test(text) ? LANGUAGES : []).flatMap((language) =>
    language.importsIn(text).map((each) => ({ ...each, language })),
  );
  return mentions.length + imports.length > 0 ? { mentions, imports } : NOTHING;
});

const mention = (path: string, written: string, isSure: boolean): Use => ({
  path: normalizePath(path),
  kind: "mention",
  written,
  isSure,
});

function usesOf({ mentions, imports }: Said, own: readonly string[], projectOf: () => PlannedProject): Use[] {
  const isOwn = new Set(own);
  if (imports.length === 0 && mentions.every(({ path }) => isOwn.has(path))) return [];
  const project = projectOf();
  const importers = new Map<Language, string[]>();
  const imported = flatMap(imports, ({ language, name, written }) => {
    const resolutions = remember(importers, language, () => importersAmong(own, language)).flatMap(
      (importer) => language.resolve(name, importer, project) ?? [],
    );
    const sure = resolutions.filter(({ isSure }) => isSure);
    const isAgreed = new Set(sure.map(({ paths }) => paths[0])).size === 1;
    return (sure.length > 0 ? sure : resolutions).flatMap(({ paths }) =>
      paths.map((path): Use => ({ path, kind: "import", written, isSure: isAgreed })),
    );
  });
  // Prose shortens paths, as in "the type in `cart.ts`".
  const mentioned = flatMap(mentions, (use) => {
    if (isOwn.has(use.path)) return [];
    const longer = project.has(use.path) || isUsualRootFile(use.path) ? [] : project.plannedEndingIn([use.path]);
    if (longer.some((path) => isOwn.has(path))) return [];
    return [use, ...longer.map((path) => ({ ...use, path, isSure: false }))];
  });
  const all = [...imported, ...mentioned].filter(({ path }) => !isOwn.has(path));
  return [...groupBy(all, ({ path }) => path).values()].flatMap(
    (uses) => uses.find(({ isSure }) => isSure) ?? uses.slice(0, 1),
  );
}

/** The task's files of a language. A folder or a glob stands for some file in it. */
function importersAmong(paths: readonly string[], language: Language): string[] {
  const importers = paths.flatMap((path) => {
    if (language.files.test(path)) return path.includes("*") ? joinPath(literalPart(path), "mod.rs") : path;
    return /\.\w+$|:/.test(path) || isUsualRootFile(path) ? [] : joinPath(literalPart(path), "mod.rs");
  });
  return importers.slice(0, MOST_IMPORTERS);
}
