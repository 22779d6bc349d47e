// What the extension asks of `dist/runJob.mjs`. Each job has a process of its own, which outlives a reload of the window.
import type { EndResult, FinishResult, RunSettings, RunState, StartResult, TaskMark, UndoResult } from "./run";

export interface JobTarget {
  /** The plan's file, or its folder if it has many files. */
  readonly file: string;
  /** From 1. */
  readonly list: number;
  readonly root?: string;
  readonly planOptions?: { readonly cap?: number; readonly assumeDisjoint?: boolean; readonly parallel?: boolean };
}

/** The editor's user settings. They count only where neither the run nor the repository has its own. */
export type UserSettings = RunSettings & { readonly jobs?: number };

interface AboutPlan {
  readonly target: JobTarget;
}

interface AboutTask extends AboutPlan {
  readonly id: string;
}

interface WithFallback {
  readonly fallback: UserSettings;
}

export interface RunJobs {
  status: { params: AboutPlan; result: RunState };
  /** Those that would count now. */
  settings: { params: AboutPlan & WithFallback; result: RunSettings };
  configure: { params: AboutPlan & { settings: RunSettings }; result: RunState };
  start: {
    params: AboutTask & WithFallback;
    /** `brief` is absent if the task did not start. */
    result: StartResult & { brief?: { text: string; file: string; folder: string } };
  };
  finish: { params: AboutTask & WithFallback & { anyway?: boolean; approvedTree?: string }; result: FinishResult };
  mark: { params: AboutTask & { mark: TaskMark }; result: RunState };
  reply: { params: AboutTask & { text: string }; result: RunState };
  allow: { params: AboutTask & { paths: readonly string[] }; result: RunState };
  undo: { params: AboutTask & { withDependants: boolean }; result: UndoResult };
  run: { params: AboutPlan & WithFallback & { branch?: string; again?: boolean }; result: RunState };
  /** With an id, it stops only the `start` or `finish` of that task. */
  stop: { params: AboutPlan & { id?: string }; result: null };
  end: { params: AboutPlan & { tick: boolean }; result: EndResult };
  report: { params: AboutPlan & { format: "markdown" | "html" | "json" }; result: string };
  /** Makes the scratch repository of "Try a Run", and gives its task file. */
  makeTrial: { params: object; result: string };
}

export type JobName = keyof RunJobs;

export interface JobRequest<Name extends JobName = JobName> {
  readonly name: Name;
  readonly params: RunJobs[Name]["params"];
}

/** The one answer of a job, at its end. */
export type JobMessage<Name extends JobName = JobName> =
  { readonly result: RunJobs[Name]["result"] } | { readonly refusal: string } | { readonly isCancelled: true };
