// How far a plan is, in this phase or another. GSD records that in files beside the plan.
import { remember } from "../../../base/memo";
import type { FileChange } from "../format";
import { baseName, parentOf, type PlanWorkspace } from "../workspace";
import { idOfPlan, numbersOf, phaseFolderOfPlan, phaseOfFolder, plansIn, summaryPathsOf } from "./names";

const hasStatus = (status: string): RegExp =>
  new RegExp(String.raw`(?<=^status:[ \t]{0,8}["']?)${status}(?=["']?[ \t]*(?:#.*)?$)`, "im");

const HALTED = hasStatus("halted");
const SUPERSEDED = hasStatus("superseded");

const headOf = (text: string): string => (text.startsWith("---") ? (text.split(/[\r\n]---/, 1)[0] ?? "") : "");

const namesByListing = new WeakMap<readonly string[], ReadonlySet<string>>();

function summaryOf(plan: string, folder: string, workspace: PlanWorkspace): FileChange | undefined {
  const listing = workspace.list(parentOf(plan));
  const names = remember(namesByListing, listing, () => new Set(listing));
  const path = summaryPathsOf(plan, folder).find((each) => names.has(baseName(each)));
  return path === undefined ? undefined : { path, text: workspace.read(path) ?? "" };
}

export function progressOf(plan: string, folder: string, workspace: PlanWorkspace): "open" | "halted" | "done" {
  const summary = summaryOf(plan, folder, workspace);
  return summary ? (HALTED.test(headOf(summary.text)) ? "halted" : "done") : "open";
}

export function finishingSummary(plan: string, workspace: PlanWorkspace): FileChange {
  const folder = phaseFolderOfPlan(plan) ?? parentOf(plan);
  const summary = summaryOf(plan, folder, workspace);
  if (summary) return { ...summary, text: summary.text.replace(HALTED, "complete") };
  return { path: summaryPathsOf(plan, folder)[0], text: `# Plan ${idOfPlan(plan, folder)}: summary\n\nFinished.\n` };
}

const withoutZeros = (phase: string): string => phase.toLowerCase().replace(/^0+(?=\d)/, "");

/** Whether the plan `id` of a phase other than `folder` is finished. Undefined if there is no such plan. */
export function isFinishedElsewhere(id: string, folder: string, workspace: PlanWorkspace): boolean | undefined {
  const phase = numbersOf(id)?.phase;
  if (phase === undefined || withoutZeros(phase) === withoutZeros(phaseOfFolder(folder))) return undefined;
  const foldersIn = (parent: string): string[] =>
    workspace.list(parent).flatMap((name) => (name.endsWith("/") ? `${parent}/${name.slice(0, -1)}` : []));
  const current = foldersIn(parentOf(folder));
  const archived = foldersIn(`${parentOf(parentOf(folder))}/milestones`).flatMap(foldersIn);
  const homes = [...current, ...archived].filter((each) => withoutZeros(phaseOfFolder(each)) === withoutZeros(phase));
  for (const home of homes) {
    const plan = plansIn(home, workspace).find((path) => {
      const other = idOfPlan(path, home).toLowerCase();
      return other === id || numbersOf(other)?.short === id;
    });
    if (plan)
      return progressOf(plan, home, workspace) === "done" || SUPERSEDED.test(headOf(workspace.read(plan) ?? ""));
  }
  // GSD clears the phases of a finished milestone away.
  const isCleared = [folder, ...current].every((each) => !(parseFloat(phaseOfFolder(each)) <= parseFloat(phase)));
  return homes.length === 0 && isCleared ? true : undefined;
}
