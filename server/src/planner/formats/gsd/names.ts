// What the names of GSD's files and folders tell.
import { baseName, parentOf, type PlanWorkspace } from "../workspace";

/** Also in a workstream, and under `milestones/`, where finished phases are put away. A quick task is a phase of one plan. */
const PHASE_FOLDER = /(?:^|\/)\.planning\/(?:[^/]+\/){0,4}(?:[^/]+-)?(?:phases|quick)\/[^/]+$/;
const NOT_A_PLAN = /(?:-OUTLINE|-PLAN-REVIEW|\.pre-bounce|-SUMMARY)\.md$/i;
const NUMBER = String.raw`\d+[a-z]?(?:\.\d+)*`;
const PHASE_AND_PLAN = new RegExp(`(?:^|-)(${NUMBER})-(${NUMBER})(?:-|$)`, "i");

export const isArchived = (folder: string): boolean => /\/milestones\/[^/]+-(?:phases|quick)\/[^/]+$/.test(folder);

export function phaseFolderOfPlan(path: string): string | undefined {
  if (!path.endsWith(".md") || !path.includes("PLAN") || NOT_A_PLAN.test(path)) return undefined;
  const [name, parent] = [baseName(path), parentOf(path)];
  if (PHASE_FOLDER.test(parent)) return /(?:^|-)PLAN\.md$/.test(name) ? parent : undefined;
  return /(?:^|-)PLAN-\d/.test(name) && baseName(parent) === "plans" ? phaseFolderMeantBy(parent) : undefined;
}

export function phaseFolderMeantBy(path: string): string | undefined {
  const folder = path.replace(/(?:\/plans)?\/?$/, "");
  return PHASE_FOLDER.test(folder) && !/\.(?:md|json|txt)$/i.test(folder) ? folder : undefined;
}

/** `02.1` of `02.1-export`. */
export const phaseOfFolder = (folder: string): string =>
  new RegExp(`(?:^|-)(${NUMBER})(?:-|$)`, "i").exec(baseName(folder))?.[1] ?? baseName(folder);

/** As it is written: `02-01` for both `02-01-PLAN.md` and the second phase's `plans/PLAN-01.md`. */
export function idOfPlan(path: string, folder: string): string {
  const stem = baseName(path).replace(/\.md$/, "");
  return stem.startsWith("PLAN-")
    ? stem.replace("PLAN", () => phaseOfFolder(folder))
    : stem.replace(/-PLAN(?=-\d|$)/, "");
}

/** `02-01-export` may be named as `02-01`. */
export function numbersOf(id: string): { phase: string; short: string } | undefined {
  const [, phase, plan] = PHASE_AND_PLAN.exec(id) ?? [];
  return phase && plan ? { phase, short: `${phase}-${plan}`.toLowerCase() } : undefined;
}

/** The names that a plan's summary may have, the usual one first. */
export function summaryPathsOf(path: string, folder: string): [string, ...string[]] {
  const [parent, name] = [parentOf(path), baseName(path)];
  const short = numbersOf(idOfPlan(path, folder))?.short.toUpperCase();
  const others = [name.replace(/\.md$/, "-SUMMARY.md"), ...(short ? [`${short}-SUMMARY.md`] : [])];
  if (parentOf(folder).endsWith("quick")) others.push("SUMMARY.md");
  return [`${parent}/${name.replace(/PLAN(?!.*PLAN)/, "SUMMARY")}`, ...others.map((other) => `${parent}/${other}`)];
}

export const plansIn = (folder: string, workspace: PlanWorkspace): string[] =>
  [folder, `${folder}/plans`]
    .flatMap((inner) => workspace.list(inner).map((name) => `${inner}/${name}`))
    .filter((path) => phaseFolderOfPlan(path) === folder);
