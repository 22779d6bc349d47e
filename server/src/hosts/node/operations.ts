// What the command line, MCP and the library all do with a document, once for all three.
import { Refusal } from "../../base/refusal";
import { type Diagnostic, diagnosticsByFile } from "../../planner";
import { type Provenance, toOrchPlan } from "../../planner/output";
import type { OrchPlan } from "../../protocol/orchPlan";
import {
  type DocumentRequest,
  nameOfFile,
  openDocument,
  type OpenedDocument,
  type OpenedPlan,
  pathOfPlan,
  placeOf,
} from "./loader";
import type { Projects } from "./projects";

export interface FileDiagnostics {
  readonly text: string;
  readonly diagnostics: readonly Diagnostic[];
}

/** For each file that has findings, unless the project file asks to ignore it. */
export function diagnosticsOf(opened: OpenedDocument): FileDiagnostics[] {
  return [...diagnosticsByFile(opened.analysis, (file) => nameOfFile(opened, file))]
    .filter(([file]) => !opened.projects?.ignores(nameOfFile(opened, file)))
    .map(([{ text }, diagnostics]) => ({ text, diagnostics }));
}

/** The faults of the project files that govern the documents opened so far. */
export const configDiagnosticsOf = (projects: Projects | undefined): FileDiagnostics[] =>
  projects?.brokenConfigs.flatMap((config) => diagnosticsOf({ ...config, projects: undefined })) ?? [];

export function checkDocument(request: DocumentRequest): { lists: number; diagnostics: Diagnostic[] } {
  const opened = openDocument(request);
  const files = [...diagnosticsOf(opened), ...configDiagnosticsOf(opened.projects)];
  return { lists: opened.analysis.plans.length, diagnostics: files.flatMap(({ diagnostics }) => diagnostics) };
}

export const orchPlanOf = (opened: OpenedPlan): OrchPlan => toOrchPlan(opened.plan, provenanceOf(opened));

export function provenanceOf(opened: OpenedPlan): Provenance {
  const isOneFile = opened.analysis.sources.folder === undefined;
  return { locator: isOneFile ? placeOf(opened, opened.plan.list.anchor.start) : pathOfPlan(opened), createdAt: now() };
}

/** Honours https://reproducible-builds.org/specs/source-date-epoch/. */
function now(): Date {
  const epoch = process.env.SOURCE_DATE_EPOCH;
  if (!epoch) return new Date();
  if (!/^\d{1,11}$/.test(epoch)) throw new Refusal(`SOURCE_DATE_EPOCH must be a number of seconds, not "${epoch}"`);
  return new Date(Number(epoch) * 1000);
}

/** It keeps no analysis, since those are many times larger and one command may check thousands of files. */
export interface CheckReport {
  /** Those with findings. */
  readonly files: FileDiagnostics[];
  listCount: number;
  /** All that were read. */
  fileCount: number;
}
