import { type Command, InvalidArgumentError, Option } from "commander";
import type { Analysis, CheckedPlan } from "../../planner/analysis";
import { MAX_DOCUMENT_BYTES, planOf, Projects, readDocument } from "../node/documents";
import { gitActivity } from "../node/gitActivity";
import { decode, type TextFile } from "../node/textFile";
import { Refusal } from "../../base/refusal";
import { series } from "../../base/text/words";
import { type Mode, modes } from "../../planner/schedule/triage";
import { note } from "./output";

export const STDIN = "-";

export async function readInput(path: string): Promise<TextFile> {
  if (path !== STDIN) return readDocument(path);
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
    chunks.push(chunk);
    size += chunk.length;
    if (size > MAX_DOCUMENT_BYTES)
      throw new Refusal(`standard input is larger than the limit of ${MAX_DOCUMENT_BYTES / 1e6} MB`);
  }
  return decode(Buffer.concat(chunks));
}

export const rootOption = (): Option =>
  new Option("--root <dir>", "the project root (default: the file's git root, else the working directory)");

export const formatOption = (formats: readonly string[]): Option =>
  new Option("--format <format>", "the output format").choices(formats).default(formats[0]);

const wholeNumber = (least: number, allowsAuto: boolean) => (value: string) => {
  if (allowsAuto && value === "auto") return Infinity;
  if (/^\d{1,15}$/.test(value) && Number(value) >= least) return Number(value);
  throw new InvalidArgumentError(`Give a whole number from ${least}${allowsAuto ? ', or "auto"' : ""}.`);
};

export interface PlanFlags {
  readonly list?: number;
  readonly cap?: number;
  readonly maxTasks?: number;
  readonly assumeDisjoint?: boolean;
  readonly mode?: Mode;
  readonly root?: string;
}

export const listOption = (): Option =>
  new Option("--list <n>", "which list or tag of the file, from 1").argParser(wholeNumber(1, false));

/** The flags of every command that works on one list's plan. */
export const withPlanFlags = (command: Command): Command =>
  command
    .addOption(listOption())
    .option("--cap <n>", "the most tasks in one wave", wholeNumber(1, true))
    .option("--max-tasks <n>", "the most tasks to schedule", wholeNumber(0, true))
    .option("--assume-disjoint", "let tasks that name no path share a wave")
    .addOption(new Option("--mode <mode>", "for SLICES.md: triage and plan (the default), or only one").choices(modes))
    .addOption(rootOption());

export async function loadPlan(
  path: string,
  { list, cap, maxTasks, assumeDisjoint, mode, root }: PlanFlags,
): Promise<{ analysis: Analysis; plan: CheckedPlan }> {
  const projects = new Projects(root);
  const activity = () => gitActivity(projects.rootOf(path));
  const { text } = await readInput(path);
  const analysis = projects.analyze(path, text, { cap, maxTasks, assumeDisjoint, mode, activity });
  for (const config of projects.brokenConfigs) note(`${config.path}: ${config.analysis.findings[0]?.message ?? ""}`);
  const plan = planOf(analysis, path, list);
  const count = analysis.plans.length;
  const tags = analysis.plans.map((each, index) => `${index + 1} ${each.list.name ?? ""}`);
  const names = plan.list.kind === "task-master" ? ` (${series(tags, "and", 20)})` : "";
  if (count > 1 && list === undefined)
    note(`${path} has ${count} lists${names}. This is the first; choose another with --list.`);
  return { analysis, plan };
}
