// The one way from a path, or a text, to a plan. The command line, MCP, the library and runs all take it.
import { isAbsolute, relative, resolve } from "node:path";
import { Refusal } from "../../base/refusal";
import { locator } from "../../base/text/positions";
import {
  type Analysis,
  type AnalysisOptions,
  analyze,
  type CheckedPlan,
  defaultListIndex,
  planFolderOf,
  requirePlan,
  type SourceFile,
} from "../../planner";
import { isFolder, readDocument } from "./diskWorkspace";
import { gitActivity } from "../git/gitActivity";
import { NO_FILE, Projects } from "./projects";

export interface DocumentRequest {
  /** A file, or the folder of a plan over many files. */
  readonly path?: string;
  /** The document itself. With it `path` is not read, though the other files of its plan are. */
  readonly text?: string;
  /** With neither this nor `path`, the disk is left alone. */
  readonly root?: string;
}

export interface PlanRequest
  extends DocumentRequest, Pick<AnalysisOptions, "assumeDisjoint" | "parallel" | "mode" | "states"> {
  /** From 1. By default the one that the file's tool would take, or else the first. */
  readonly list?: number;
  readonly cap?: number | "auto";
  readonly maxTasks?: number | "auto";
}

export interface OpenedDocument {
  /** As it was given, or `NO_FILE`. */
  readonly path: string;
  readonly analysis: Analysis;
  /** Undefined if the disk was left alone. */
  readonly projects: Projects | undefined;
}

export interface OpenedPlan extends OpenedDocument {
  readonly plan: CheckedPlan;
  /** From 1. */
  readonly listNumber: number;
}

/** `shared` serves a command that opens many documents. */
export function openDocument(request: DocumentRequest, options?: AnalysisOptions, shared?: Projects): OpenedDocument {
  const path = request.path ?? NO_FILE;
  const text = textOf(request);
  if (request.path === undefined && request.root === undefined)
    return { path, analysis: analyze(text, options), projects: undefined };
  const projects = shared ?? new Projects(request.root);
  return { path, analysis: analyze(text, { ...projects.optionsFor(path), ...options }), projects };
}

function textOf({ path, text }: DocumentRequest): string {
  // `readFileSync(path, "utf8")` keeps a byte-order mark.
  if (text !== undefined) return text.replace(/^\uFEFF/, "");
  if (path === undefined) throw new Refusal("Give the path of a task file, or its text.");
  if (!isFolder(path)) return readDocument(path).text;
  if (planFolderOf(resolve(path)) !== undefined) return "";
  throw new Refusal(`cannot read ${path}: it is a folder, and not that of one plan. Name a task file in it`);
}

/** It refuses, with the file's name, if there is no such list. */
export function openPlan(request: PlanRequest): OpenedPlan {
  const { path, root, assumeDisjoint, parallel, mode, states } = request;
  const cap = wholeNumber("cap", request.cap, 1);
  const maxTasks = wholeNumber("maxTasks", request.maxTasks, 0);
  const list = wholeNumber("list", request.list, 1);
  const projects = path === undefined && root === undefined ? undefined : new Projects(root);
  const activity = projects && (() => gitActivity(projects.rootOf(path ?? NO_FILE)));
  const opened = openDocument(request, { cap, maxTasks, assumeDisjoint, parallel, mode, states, activity }, projects);
  const listNumber = list ?? defaultListIndex(opened.analysis) + 1;
  try {
    return { ...opened, listNumber, plan: requirePlan(opened.analysis, listNumber) };
  } catch (error) {
    throw error instanceof Refusal && path !== undefined ? withPlace(opened, error) : error;
  }
}

function wholeNumber(name: string, value: number | "auto" | undefined, least: number): number | undefined {
  if (value === "auto" || value === Infinity) return Infinity;
  if (value === undefined || (Number.isInteger(value) && value >= least)) return value;
  throw new Refusal(`${name} must be a whole number from ${least}, not ${value}.`);
}

/** The refusal, after the name of the file and, if the text is at fault, the line. */
export function withPlace(opened: OpenedDocument, { message }: Refusal): Refusal {
  const { refusal } = opened.analysis;
  return new Refusal(`${refusal ? placeOf(opened, refusal.span.start) : opened.path}: ${message}`);
}

/** `file:line` */
export function placeOf(opened: OpenedDocument, offset: number): string {
  const { file, span } = opened.analysis.sources.resolve({ start: offset, end: offset });
  return `${nameOfFile(opened, file)}:${locator(file.text)(span).line}`;
}

export const nameOfFile = ({ path, analysis }: OpenedDocument, file: SourceFile): string =>
  file === analysis.document ? path : spelledLike(path, file.path);

/** The file, or the folder of a plan over many files, whichever of its members was named. It identifies the plan. */
export function pathOfPlan({ path, analysis }: OpenedDocument): string {
  const { folder } = analysis.sources;
  return folder === undefined ? path : spelledLike(path, folder);
}

const spelledLike = (given: string, path: string): string =>
  isAbsolute(given) ? resolve(path) : relative(".", path) || ".";
