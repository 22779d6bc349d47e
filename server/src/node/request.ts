import { type Analysis, analyze, type AnalysisOptions, type CheckedPlan, requirePlan } from "../analysis";
import type { PlanOptions } from "../library/types";
import { Refusal } from "../refusal";
import { planOf, Projects } from "./documents";
import { gitActivity } from "./gitActivity";

/** What stands for the file of a text that came from none, as on the command line. */
export const NO_FILE = "-";

/** Analyses a text for another program, which may be plain JavaScript and pass anything. */
export function analyzeRequest(text: string, { path, root, cap, maxTasks, assumeDisjoint }: PlanOptions): Analysis {
  if (typeof text !== "string") throw new TypeError("The document must be given as a string.");
  const options: AnalysisOptions = {
    cap: wholeNumber("cap", cap, 1),
    maxTasks: wholeNumber("maxTasks", maxTasks, 0),
    assumeDisjoint,
  };
  // `readFileSync(path, "utf8")` keeps a byte-order mark.
  const content = text.replace(/^\uFEFF/, "");
  if (path === undefined && root === undefined) return analyze(content, options);
  const projects = new Projects(root);
  const activity = () => gitActivity(projects.rootOf(path ?? NO_FILE));
  return projects.analyze(path ?? NO_FILE, content, { ...options, activity });
}

export function planRequest(text: string, options: PlanOptions): { analysis: Analysis; plan: CheckedPlan } {
  const analysis = analyzeRequest(text, options);
  const { path } = options;
  const list = wholeNumber("list", options.list, 1);
  return { analysis, plan: path === undefined ? requirePlan(analysis, list) : planOf(analysis, path, list) };
}

function wholeNumber(name: string, value: number | "auto" | undefined, least: number): number | undefined {
  if (value === "auto") return Infinity;
  if (value === undefined || (Number.isInteger(value) && value >= least)) return value;
  throw new Refusal(`${name} must be a whole number from ${least}, not ${value}.`);
}
