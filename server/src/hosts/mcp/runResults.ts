// The output schemas of the tools for runs.
import * as z from "zod";
import type { FinishResult, RunPhase, RunState, RunTaskState, StartResult, TaskFailure } from "../../protocol/run";
import { count, flag, text, texts, word } from "./results";

const failure = z.looseObject({
  kind: word<TaskFailure["kind"]>(),
  text: text.describe("What is wrong, and what to do."),
  output: text.optional().describe("The last lines that the failed command printed."),
});

const claims = z.array(z.looseObject({ path: text, reason: text }));

const state = z.enum(["waiting", "ready", "running", "failed", "held", "done"]) satisfies z.ZodType<RunTaskState>;

export const statusResult = z.looseObject({
  file: text,
  list: count,
  hasRun: flag,
  base: text.optional().describe("The branch on which work lands."),
  tasks: z.array(
    z.looseObject({
      id: text,
      title: text,
      agent: z.enum(["worker", "orchestrator"]),
      state,
      reason: text.optional().describe("Why it waits or is held."),
      phase: word<RunPhase>().optional().describe('In "asking" and "review" it waits for a person.'),
      question: z
        .looseObject({ text: text.optional(), claims })
        .optional()
        .describe("What `reply` or `allow` must settle."),
      claims: claims.optional().describe("The files that it was granted beside its scope."),
      report: text.optional().describe("Its worker's last message."),
      worktree: text.optional(),
      changed: texts,
      strays: texts.describe("The changed files that it may not change."),
      strayDetails: z.array(z.looseObject({ path: text, heldBy: texts, text })),
      failure: failure.optional(),
    }),
  ),
  conflicts: z.array(
    z.looseObject({ tasks: texts.describe("With one id, it conflicts with the base."), files: texts }),
  ),
  orphans: z.array(z.looseObject({ id: text, title: text, worktree: text })).describe("Work whose task is gone."),
  progress: z.looseObject({
    waiting: count,
    ready: count,
    running: count,
    failed: count,
    held: count,
    done: count,
    total: count,
  }),
  finished: flag.describe("Every task is done."),
  warnings: texts,
}) satisfies z.ZodType<RunState>;

export const startResult = z.looseObject({
  started: z.array(z.looseObject({ id: text, branch: text.nullable(), worktree: text })),
  failed: z.array(z.looseObject({ id: text, failure })),
  base: text,
  warnings: texts,
}) satisfies z.ZodType<StartResult>;

export const finishResult = z.looseObject({
  id: text,
  landed: flag,
  base: text,
  commit: text.optional(),
  changed: texts,
  checked: flag.describe("The user's check passed on the merged result. If false, there was none."),
  failure: failure.optional(),
  warnings: texts,
}) satisfies z.ZodType<FinishResult>;
