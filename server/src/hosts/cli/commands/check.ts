import type { Command } from "commander";
import { resolve } from "node:path";
import { unique } from "../../../base/collections";
import { Refusal } from "../../../base/refusal";
import { FORMAT_NAMES, isFailure, mentionsSelect, whyNoList } from "../../../planner";
import { isFolder } from "../../node/diskWorkspace";
import { openDocument, type OpenedDocument, withPlace } from "../../node/loader";
import { type CheckReport, configDiagnosticsOf, diagnosticsOf } from "../../node/operations";
import { findPlans } from "../../node/planSearch";
import { Projects } from "../../node/projects";
import { formatOption, readStandardInput, rootOption, STDIN } from "../input";
import { note, refuse } from "../output";
import { Progress } from "../progress";
import { type CheckFormat, checkFormats, printReport } from "../report";

interface CheckFlags {
  readonly format: CheckFormat;
  readonly fix?: boolean;
  readonly requireList?: boolean;
  readonly root?: string;
}

export function addCheckCommand(program: Command): void {
  program
    .command("check")
    .description("report the faults of task lists; the status is 1 if there is a warning or an error")
    .argument("<paths...>", 'files, folders to search for plans, or "-" for standard input')
    .addOption(formatOption(checkFormats))
    .option("--fix", "apply the fixes that need no choice and keep the plan's meaning")
    .option("--require-list", "fail if a named file or folder holds no list")
    .addOption(rootOption())
    .action(check);
}

async function check(given: string[], flags: CheckFlags): Promise<void> {
  if (flags.fix && given.includes(STDIN)) throw new Refusal("--fix needs a file to write, not standard input");
  const checker = new Checker(flags);
  const searches = new Map<string, string[]>();
  for (const path of given) searches.set(path, isFolder(path) ? await findPlans(path) : [path]);
  const paths = unique([...searches.values()].flat()).filter((path) => !checker.projects.ignores(path));

  const progress = new Progress(paths.length);
  for (const path of paths) {
    progress.step();
    await checker.check(path);
  }
  progress.end();

  const { report, refusals, projects, withoutList } = checker;
  report.files.push(...configDiagnosticsOf(projects));
  if (report.fileCount > 0 || report.files.length > 0 || refusals.length === 0) await printReport(flags.format, report);
  if (report.files.some(({ diagnostics }) => diagnostics.some(isFailure))) process.exitCode = 1;

  for (const [path, found] of searches) {
    if (!found.every((each) => withoutList.has(each))) continue;
    const reason = found.includes(path) ? withoutList.get(path) : undefined;
    const isNamedAlone = reason !== undefined && given.length === 1;
    if (flags.requireList || isNamedAlone)
      note(`${path} holds no task list: ${reason ?? `nothing in it has one of ${FORMAT_NAMES}.`}`);
    if (flags.requireList) process.exitCode = 1;
  }
  refusals.forEach(refuse);
}

/** Gathers the findings of one document after another. */
class Checker {
  readonly projects: Projects;
  readonly report: CheckReport = { files: [], listCount: 0, fileCount: 0 };
  readonly refusals: Refusal[] = [];
  /** The documents that hold no list, each with the reason. */
  readonly withoutList = new Map<string, string>();
  /** The files of the plans over many files so far. A hook names every changed one, and the plan is checked once. */
  private readonly members = new Map<string, string>();

  constructor(private readonly flags: CheckFlags) {
    this.projects = new Projects(flags.root);
  }

  async check(path: string): Promise<void> {
    const memberText = this.members.get(resolve(path));
    if (memberText !== undefined && !mentionsSelect(memberText)) return;
    try {
      const text = path === STDIN ? await readStandardInput() : undefined;
      await this.add(openDocument({ path, text }, {}, this.projects));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.refusals.push(error);
    }
  }

  private async add(opened: OpenedDocument): Promise<void> {
    const { sources, plans, refusal } = opened.analysis;
    if (sources.folder !== undefined) {
      if (this.members.has(resolve(sources.folder))) return;
      this.members.set(resolve(sources.folder), "");
      for (const { path, text } of sources.files) this.members.set(resolve(path), text);
    }
    if (refusal) {
      // A program reads only the report, and a person would otherwise be told twice.
      if (this.flags.format !== "text") this.report.files.push(...diagnosticsOf(opened));
      throw withPlace(opened, refusal);
    }
    if (plans.length === 0) this.withoutList.set(opened.path, whyNoList(opened.analysis));
    const fixed = this.flags.fix && plans.length > 0 ? await (await import("../fix")).fixOnDisk(opened) : opened;
    this.report.files.push(...diagnosticsOf(fixed));
    this.report.listCount += plans.length;
    this.report.fileCount += sources.files.length;
  }
}
