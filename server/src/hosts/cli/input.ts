import { type Command, InvalidArgumentError, Option } from "commander";
import { Refusal } from "../../base/refusal";
import { series } from "../../base/text/words";
import { formatOf, type Mode, modes } from "../../planner";
import { MAX_DOCUMENT_BYTES } from "../node/diskWorkspace";
import { type OpenedPlan, openPlan } from "../node/loader";
import { NO_FILE } from "../node/projects";
import { decode } from "../node/textFile";
import { note } from "./output";

export const STDIN = NO_FILE;

export async function readStandardInput(): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
    chunks.push(chunk);
    size += chunk.length;
    if (size > MAX_DOCUMENT_BYTES)
      throw new Refusal(`standard input is larger than the limit of ${MAX_DOCUMENT_BYTES / 1e6} MB`);
  }
  return decode(Buffer.concat(chunks)).text;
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
  readonly parallel?: boolean;
  readonly mode?: Mode;
  readonly root?: string;
}

export const listOption = (): Option =>
  new Option("--list <n>", "which list or tag of the file, from 1").argParser(wholeNumber(1, false));

/** The flags that say which list is meant, and how it is scheduled. */
export const withSchedulingFlags = (command: Command): Command =>
  command
    .addOption(listOption())
    .option("--cap <n>", "the most tasks in one wave", wholeNumber(1, true))
    .option("--max-tasks <n>", "the most tasks to schedule", wholeNumber(0, true))
    .option("--assume-disjoint", "let tasks that name no path share a wave")
    .option("--parallel", "where the order is merely the file's, keep only the order that the text shows")
    .addOption(rootOption());

/** The flags of every command that reads one list's plan. A run has no triage, so its commands take no `--mode`. */
export const withPlanFlags = (command: Command): Command =>
  withSchedulingFlags(command).addOption(
    new Option("--mode <mode>", "for SLICES.md: triage and plan (the default), or only one").choices(modes),
  );

/** Opens the plan that a command's arguments name, and tells the person what they might not expect. */
export async function loadPlan(path: string, flags: PlanFlags): Promise<OpenedPlan> {
  const opened = openPlan({ ...flags, path, text: path === STDIN ? await readStandardInput() : undefined });
  for (const config of opened.projects?.brokenConfigs ?? [])
    note(`${config.path}: ${config.analysis.findings[0]?.message ?? ""}`);
  if (opened.analysis.plans.length > 1 && flags.list === undefined) note(otherListsNote(opened));
  return opened;
}

function otherListsNote({ path, analysis: { plans }, plan, listNumber }: OpenedPlan): string {
  const tags = plans.map(({ list }, index) => `${index + 1} ${list.name ?? ""}`);
  const names = formatOf(plan.list).traits.namesItsLists ? ` (${series(tags, "and", 20)})` : "";
  const which = listNumber === 1 ? "the first" : `list ${listNumber}, the current one`;
  return `${path} has ${plans.length} lists${names}. This is ${which}; choose another with --list.`;
}
