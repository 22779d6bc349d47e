import { statSync } from "node:fs";
import { resolve } from "node:path";
import { isSerious } from "../../audit/checks/codes";
import { LIMITS } from "../../audit/limits";
import { applyRepair, changeOf, diffOf, isSameText, type Reading, readTarget } from "../../audit/repair";
import { briefOf } from "../../audit/report/brief";
import { reportAsMarkdown } from "../../audit/report/markdown";
import { CLAIMS } from "../../audit/report/outline";
import { planOf } from "../../audit/report/plan";
import { redact } from "../../audit/report/secrets";
import { reportAsText } from "../../audit/report/text";
import { auditSavedTasks } from "../node/audit";
import { readTextFile } from "../node/textFile";
import { Refusal } from "../../base/refusal";
import { series } from "../../base/text/words";
import { print, printJson } from "./output";

export interface AuditFlags {
  readonly format: "text" | "json" | "markdown";
  readonly brief?: boolean;
  readonly request?: string;
  readonly plan?: boolean;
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

export async function audit(tasks: string[], flags: AuditFlags): Promise<void> {
  const drafts = flags.draft === undefined ? [] : [resolve(flags.draft)];
  const report = await auditSavedTasks({ workspaces: [process.cwd()], tasks, drafts, home: homeOf(flags) });
  if (flags.brief) print(briefOf(report, flags.request));
  else if (flags.plan) print(planOf(report));
  else if (flags.format === "json") printJson(report);
  else print(flags.format === "markdown" ? reportAsMarkdown(report) : reportAsText(report));

  const excess = report.findings.find(({ code }) => code === "limit_exceeded");
  if (excess) throw new Refusal(excess.message);
  process.exitCode = report.findings.some(isSerious) ? 1 : 0;
}

const printText = (title: string, text: string): void =>
  print(`${title}\n-----\n${text.replaceAll("\r\n", "\n").trimEnd()}\n-----`);

/** Prints the diff. Where the owner cannot be written to, it hands over the text before it refuses. */
function propose(reading: Reading, text: string): void {
  print(diffOf(reading, text));
  if (typeof reading.repair === "string") printText("The text to paste:", text);
  changeOf(reading, text);
  if (reading.sharedWith.length > 0) print(`This is also the prompt of ${series(reading.sharedWith)}.`);
}

export async function repair(task: string, flags: RepairFlags): Promise<void> {
  const { nodeWorkshop } = await import("../node/audit/workshop");
  const workshop = nodeWorkshop(homeOf(flags));
  const request = { workspaces: [process.cwd()], task, skill: flags.skill };
  const file = readTextFile(flags.promptFile, LIMITS.textBytes);
  if (file.text.includes("\uFFFD")) throw new Refusal(`${flags.promptFile} is not valid UTF-8: save it as UTF-8`);
  const reading = await readTarget(workshop, request);
  if (reading.text !== "" && isSameText(reading.text, file.text)) {
    print("It already has this text.");
    return;
  }
  propose(reading, file.text);
  if (!flags.apply) {
    print(`Nothing was written. To write exactly this, add --apply --revision ${reading.revision}`);
    return;
  }

  // Printed before the write, so that not even a crash loses it.
  printText("The previous text, to undo this repair:", reading.text);
  const { examined } = await applyRepair(
    workshop,
    request,
    { revision: flags.revision ?? reading.revision },
    file.text,
  );
  const claims = CLAIMS.map((name) => `${name}: ${examined.claims[name].verdict}. ${examined.claims[name].evidence}`);
  const findings = examined.problems.map(({ severity, code, message }) => `${severity} ${code}: ${message}`);
  print(redact(["Written, and read back.", ...claims, ...new Set(findings)].join("\n")));
}
