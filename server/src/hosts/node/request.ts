import { type Analysis, analyze, type AnalysisOptions, type CheckedPlan, requirePlan } from "../../planner/analysis";
import type { CheckOptions, Diagnostic, PlanOptions } from "../library/types";
import { toDiagnostics } from "../../planner/output/diagnostics";
import { toOrchPlan } from "../../planner/output/orchPlan";
import type { OrchPlan } from "../../planner/output/orchPlanTypes";
import { Refusal } from "../../base/refusal";
import { planOf, Projects, provenanceOf } from "./documents";
import { gitActivity } from "./gitActivity";

/** What stands for the file of a text that came from none, as on the command line. */
const NO_FILE = "-";

/** Analyses a text for another program, which may be plain JavaScript and pass anything. */
function read(
  text: string,
  { path, root }: CheckOptions,
  options: AnalysisOptions = {},
): { analysis: Analysis; projects?: Projects } {
  if (typeof text !== "string") throw new TypeError("The document must be given as a string.");
  // `readFileSync(path, "utf8")` keeps a byte-order mark.
  const content = text.replace(/^\uFEFF/, "");
  if (path === undefined && root === undefined) return { analysis: analyze(content, options) };
  const projects = new Projects(root);
  const activity = () => gitActivity(projects.rootOf(path ?? NO_FILE));
  return { analysis: projects.analyze(path ?? NO_FILE, content, { ...options, activity }), projects };
}

/** As on the command line, the project file may ask to ignore the document, and its own faults are reported. */
export function checkRequest(text: string, where: CheckOptions): { lists: number; diagnostics: Diagnostic[] } {
  const { analysis, projects } = read(text, where);
  const path = where.path ?? NO_FILE;
  const checked = [...(projects?.ignores(path) ? [] : [{ path, analysis }]), ...(projects?.brokenConfigs ?? [])];
  return {
    lists: analysis.plans.length,
    diagnostics: checked.flatMap((each) => toDiagnostics(each.analysis, each.path)),
  };
}

export function planRequest(text: string, options: PlanOptions): { analysis: Analysis; plan: CheckedPlan } {
  const { path, assumeDisjoint } = options;
  const cap = wholeNumber("cap", options.cap, 1);
  const maxTasks = wholeNumber("maxTasks", options.maxTasks, 0);
  const list = wholeNumber("list", options.list, 1);
  const { analysis } = read(text, options, { cap, maxTasks, assumeDisjoint });
  return { analysis, plan: path === undefined ? requirePlan(analysis, list) : planOf(analysis, path, list) };
}

export function orchPlanRequest(text: string, options: PlanOptions): OrchPlan {
  const { analysis, plan } = planRequest(text, options);
  return toOrchPlan(plan, provenanceOf(analysis, plan, options.path ?? NO_FILE));
}

function wholeNumber(name: string, value: number | "auto" | undefined, least: number): number | undefined {
  if (value === "auto") return Infinity;
  if (value === undefined || (Number.isInteger(value) && value >= least)) return value;
  throw new Refusal(`${name} must be a whole number from ${least}, not ${value}.`);
}
