import { statSync } from "node:fs";
import { resolve } from "node:path";
import {
  applyRepair,
  briefOf,
  changeOf,
  CLAIMS,
  diffOf,
  faultsAsText,
  isSameText,
  isSerious,
  LIMITS,
  planOf,
  readTarget,
  type RepairTarget,
  reportAsMarkdown,
  reportAsText,
  unmaskedFor,
} from "../../audit";
import { maskSecrets } from "../../base/text/secrets";
import { auditSavedTasks } from "../node/audit";
import { readTextFile } from "../node/textFile";
import { Refusal } from "../../base/refusal";
import { series } from "../../base/text/words";
import { print, printJson } from "./output";

export interface AuditFlags {
  readonly format: "text" | "json" | "markdown";
  readonly brief?: boolean;
  readonly judge?: string;
  readonly request?: string;
  readonly plan?: boolean;
  readonly quiet?: boolean;
  readonly draft?: string;
  readonly home?: string;
}

export interface RepairFlags {
  readonly promptFile: string;
  readonly skill?: string;
  readonly apply?: boolean;
  readonly revision?: string;
  readonly home?: string;
}

function homeOf({ home }: { readonly home?: string }): string | undefined {
  if (home !== undefined && !statSync(home, { throwIfNoEntry: false })?.isDirectory())
    throw new Refusal(`--home: ${home} is not a folder`);
  return home && resolve(home);
}

function printUnlessEmpty(text: string): void {
  if (text !== "") print(text);
}

export async function audit(tasks: string[], flags: AuditFlags): Promise<void> {
  const drafts = flags.draft === undefined ? [] : [resolve(flags.draft)];
  const request = { workspaces: [process.cwd()], tasks, drafts, home: homeOf(flags) };
  const report =
    flags.judge === undefined
      ? await auditSavedTasks(request)
      : await (await import("./judging")).judgedReport(request, flags.judge, flags.request);
  if (flags.brief ?? (flags.request !== undefined && flags.judge === undefined)) print(briefOf(report, flags.request));
  else if (flags.plan) print(planOf(report));
  else if (flags.quiet) printUnlessEmpty(faultsAsText(report));
  else if (flags.format === "json") printJson(report);
  else print(flags.format === "markdown" ? reportAsMarkdown(report) : reportAsText(report));

  const { judging } = report;
  if (judging?.failure !== undefined) {
    const extent = judging.tasks.length > 0 ? "not every task was judged" : "nothing was judged";
    throw new Refusal(`${extent}, and the report has the rules' findings. ${judging.failure}`);
  }
  const excess = report.findings.find(({ code }) => code === "limit_exceeded");
  if (excess) throw new Refusal(excess.message);
  process.exitCode = report.findings.some(isSerious) ? 1 : 0;
}

const printText = (title: string, text: string): void =>
  print(`${title}\n-----\n${text.replaceAll("\r\n", "\n").trimEnd()}\n-----`);

/** Prints the diff. Where the owner cannot be written to, it hands over the text before it refuses. */
function propose(target: RepairTarget, text: string): void {
  print(diffOf(target, text));
  if (typeof target.repair === "string") printText("The text to paste:", text);
  changeOf(target, text);
  if (target.sharedWith.length > 0) print(`This is also the prompt of ${series(target.sharedWith)}.`);
}

export async function repair(task: string, flags: RepairFlags): Promise<void> {
  const { nodeRepairHost } = await import("../node/audit/repairHost");
  const host = nodeRepairHost(homeOf(flags));
  const request = { workspaces: [process.cwd()], task, skill: flags.skill };
  const file = readTextFile(flags.promptFile, LIMITS.textBytes);
  if (file.text.includes("\uFFFD")) throw new Refusal(`${flags.promptFile} is not valid UTF-8: save it as UTF-8`);
  const target = await readTarget(host, request);
  const text = unmaskedFor(target, file.text);
  if (target.text !== "" && isSameText(target.text, text)) {
    print("It already has this text.");
    return;
  }
  propose(target, text);
  if (!flags.apply) {
    print(`Nothing was written. To write exactly this, add --apply --revision ${target.revision}`);
    return;
  }

  // Printed before the write, so that not even a crash loses it.
  printText("The previous text, to undo this repair:", target.text);
  const { examined } = await applyRepair(host, request, { revision: flags.revision ?? target.revision }, text);
  const claims = CLAIMS.map((name) => `${name}: ${examined.claims[name].answer}. ${examined.claims[name].evidence}`);
  const findings = examined.findings.map(({ severity, code, message }) => `${severity} ${code}: ${message}`);
  print(maskSecrets(["Written, and read back.", ...claims, ...new Set(findings)].join("\n")));
}
