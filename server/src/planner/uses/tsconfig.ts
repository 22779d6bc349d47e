import { readJson, valueOfNode } from "../../base/json";
import { memoized, recently } from "../../base/memo";
import { parentOf } from "../formats/workspace";
import { joinPath, type PlannedProject } from "./plannedProject";

/** What a `tsconfig.json` says about names that are not relative. Both folders are from the project's root. */
interface Aliases {
  readonly baseUrl?: string;
  readonly paths?: { readonly folder: string; readonly targets: Readonly<Record<string, unknown>> };
}

/** It also ends a circle of `extends`. */
const LONGEST_CHAIN = 5;

/** The modules that `name` may stand for in `folder`, by `paths` and `baseUrl`. */
export function aliasedPaths(name: string, folder: string, project: PlannedProject): string[] {
  return aliasesIn(project, folder).flatMap(({ baseUrl, paths }) => {
    const fits = Object.entries(paths?.targets ?? {}).flatMap(([pattern, targets]) => {
      const [before = "", after] = pattern.split("*");
      const isMatch = after === undefined ? name === before : name.startsWith(before) && name.endsWith(after);
      const rest = name.slice(before.length, name.length - (after?.length ?? 0));
      return isMatch ? { rest, targets: textsIn(targets) } : [];
    });
    const [best] = fits.sort((a, b) => a.rest.length - b.rest.length);
    const mapped = best?.targets.map((target) => target.replace("*", () => best.rest)) ?? [];
    return [
      ...mapped.map((target) => joinPath(baseUrl ?? paths?.folder ?? "", target)),
      ...(baseUrl === undefined ? [] : [joinPath(baseUrl, name)]),
    ];
  });
}

/** Of the nearest file, and of those that it refers to: Vite's own holds nothing but references. */
const aliasesIn = memoized((project: PlannedProject, folder: string): Aliases[] => {
  const path = project.nearest(folder, "tsconfig.json", "jsconfig.json");
  if (path === undefined) return [];
  const { references } = parsed(project.textOf(path) ?? "");
  const referred = (Array.isArray(references) ? references : []).flatMap((each) => textsIn(recordIn(each).path));
  const others = referred.filter((each) => each.endsWith(".json")).map((each) => joinPath(parentOf(path), each));
  return [path, ...others].map((each) => aliasesOf(project, each, LONGEST_CHAIN));
});

const aliasesOf = memoized((project: PlannedProject, path: string, depth: number): Aliases => {
  const folder = parentOf(path);
  const settings = parsed(project.textOf(path) ?? "");
  const { baseUrl, paths } = recordIn(settings.compilerOptions);
  const bases = depth > 0 ? textsIn(settings.extends).filter((base) => base.startsWith(".")) : [];
  const inherited = bases.map((base) =>
    aliasesOf(project, joinPath(folder, base.replace(/(\.json)?$/, ".json")), depth - 1),
  );
  return {
    ...inherited.reduce((earlier, later) => ({ ...earlier, ...later }), {}),
    ...(typeof baseUrl === "string" ? { baseUrl: joinPath(folder, baseUrl) } : {}),
    ...(paths ? { paths: { folder, targets: recordIn(paths) } } : {}),
  };
});

const parsed = recently((text) => {
  const { root } = readJson(text);
  return recordIn(root && valueOfNode(root));
});

const recordIn = (value: unknown): Readonly<Record<string, unknown>> =>
  typeof value === "object" && value !== null ? (value as Record<string, unknown>) : {};

const textsIn = (value: unknown): string[] => [value].flat().filter((each) => typeof each === "string");
