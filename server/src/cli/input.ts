import { type Command, InvalidArgumentError, Option } from "commander";
import type { Analysis, CheckedPlan } from "../analysis";
import { MAX_DOCUMENT_BYTES, planOf, Projects, readDocument } from "../node/documents";
import { decode, type TextFile } from "../node/textFile";
import { Refusal } from "../refusal";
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
  readonly root?: string;
}

/** The flags of every command that works on one list's plan. */
export const withPlanFlags = (command: Command): Command =>
  command
    .option("--list <n>", "which list of the file, from 1", wholeNumber(1, false))
    .option("--cap <n>", "the most tasks in one wave", wholeNumber(1, true))
    .option("--max-tasks <n>", "the most tasks to schedule", wholeNumber(0, true))
    .addOption(rootOption());

export async function loadPlan(
  path: string,
  { list, cap, maxTasks, root }: PlanFlags,
): Promise<{ analysis: Analysis; plan: CheckedPlan }> {
  const analysis = new Projects(root).analyze(path, (await readInput(path)).text, { cap, maxTasks });
  const plan = planOf(analysis, path, list);
  const count = analysis.plans.length;
  if (count > 1 && list === undefined)
    note(`${path} has ${count} lists. This is the first; choose another with --list.`);
  return { analysis, plan };
}
