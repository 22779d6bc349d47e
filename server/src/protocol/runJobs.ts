// What the extension asks of `dist/runJob.mjs`. Each job has a process of its own, which outlives a reload of the window.
import type { EndResult, FinishResult, RunState, StartResult, TaskMark } from "./run";

export interface JobTarget {
  /** The plan's file, or its folder if it has many files. */
  readonly file: string;
  /** From 1. */
  readonly list: number;
  readonly root?: string;
  readonly planOptions?: { readonly cap?: number; readonly assumeDisjoint?: boolean; readonly parallel?: boolean };
}

/** From the user's settings. One that is absent leaves what the run remembers. */
export interface UserCommands {
  readonly setup?: string;
  readonly check?: string;
}

export interface RunJobs {
  status: { params: { target: JobTarget }; result: RunState };
  start: {
    params: { target: JobTarget; id: string } & UserCommands;
    /** `brief` is absent if the task did not start. */
    result: StartResult & { brief?: { text: string; file: string; folder: string } };
  };
  finish: { params: { target: JobTarget; id: string; check?: string }; result: FinishResult };
  mark: { params: { target: JobTarget; id: string; mark: TaskMark }; result: RunState };
  /** Without an agent, the stand-in does the work. */
  run: { params: { target: JobTarget; agent: string | undefined; jobs?: number } & UserCommands; result: RunState };
  stop: { params: { target: JobTarget }; result: null };
  end: { params: { target: JobTarget }; result: EndResult };
  /** Makes the scratch repository of "Try a Run", and gives its task file. */
  makeTrial: { params: object; result: string };
}

export type JobName = keyof RunJobs;

export interface JobRequest<Name extends JobName = JobName> {
  readonly name: Name;
  readonly params: RunJobs[Name]["params"];
}

/** `run` sends `notes` once it has begun, and again when it has more to say. Each job ends with one of the other two. */
export type JobMessage<Name extends JobName = JobName> =
  { readonly notes: readonly string[] } | { readonly result: RunJobs[Name]["result"] } | { readonly refusal: string };

/** Begins the name of the temporary folder around each scratch repository. */
export const TRIAL_PREFIX = "orchplan-try-";
