import type { Command } from "commander";
import { realpathSync, accessSync, constants } from "node:fs";
import { unique } from "../../../base/collections";
import { fixAll } from "../../../planner/editing/fixAll";
import { isFolder, markdownUnder, Projects } from "../../node/documents";
import { encodeLike, reasonOf, type TextFile } from "../../node/textFile";
import { Refusal } from "../../../base/refusal";
import { isFailure } from "../../../planner/rules/findings";
import { locator } from "../../../base/text/positions";
import { formatOption, readInput, rootOption, STDIN } from "../input";
import { note, refuse } from "../output";
import { Progress } from "../progress";
import { checkedFile, type CheckedFile, type CheckFormat, checkFormats, report } from "../report";

interface CheckFlags {
  readonly format: CheckFormat;
  readonly fix?: boolean;
  readonly root?: string;
}

export function addCheckCommand(program: Command): void {
  program
    .command("check")
    .description("report the faults of task lists; the status is 1 if there is a warning or an error")
    .argument("<paths...>", 'files, folders to search for markdown, or "-" for standard input')
    .addOption(formatOption(checkFormats))
    .option("--fix", "apply the fixes that need no choice and keep the plan's meaning")
    .addOption(rootOption())
    .action(check);
}

async function check(given: string[], { format, fix = false, root }: CheckFlags): Promise<void> {
  if (fix && given.includes(STDIN)) throw new Refusal("--fix needs a file to write, not standard input");
  const projects = new Projects(root);
  const paths = unique(given.flatMap((path) => (isFolder(path) ? markdownUnder(path) : path))).filter(
    (path) => !projects.ignores(path),
  );
  const progress = new Progress(paths.length);
  const checked: CheckedFile[] = [];
  const refusals: Refusal[] = [];
  for (const path of paths) {
    progress.step();
    try {
      const result = await checkFile(path, projects, fix);
      if (result) checked.push(result);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      refusals.push(error);
    }
  }
  progress.end();
  for (const { path, analysis } of projects.brokenConfigs) checked.push(checkedFile(analysis, path));

  if (paths.length > refusals.length || refusals.length === 0)
    await report(format, checked, paths.length - refusals.length);
  if (checked.some(({ diagnostics }) => diagnostics.some(isFailure))) process.exitCode = 1;
  refusals.forEach(refuse);
}

async function checkFile(path: string, projects: Projects, fix: boolean): Promise<CheckedFile | undefined> {
  const file = await readInput(path);
  const original = projects.analyze(path, file.text);
  const { refusal } = original;
  if (refusal) throw new Refusal(`${path}:${locator(file.text)(refusal.span).line}: ${refusal.message}`);
  if (original.plans.length === 0 && original.findings.length === 0) return undefined;
  const { analysis, fixed } = fix ? fixAll(original) : { analysis: original, fixed: 0 };
  if (fixed > 0) {
    await rewrite(path, file, analysis.text);
    note(`${path}: fixed ${fixed}`);
  }
  return checkedFile(analysis, path);
}

async function rewrite(path: string, file: TextFile, text: string): Promise<void> {
  const bytes = encodeLike(file, text);
  if (!bytes) throw new Refusal(`cannot fix ${path}: it is not valid UTF-8, and writing it would lose characters`);
  const { default: writeAtomically } = await import("write-file-atomic");
  try {
    // Replacing a file needs only the folder's permission, but a read-only file is meant to stay as it is.
    accessSync(path, constants.W_OK);
    await writeAtomically(realpathSync(path), bytes);
  } catch (error) {
    throw new Refusal(`cannot write ${path}: ${reasonOf(error)}`, { cause: error });
  }
}
