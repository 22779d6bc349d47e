import type { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { resolve } from "node:path";
import * as z from "zod";
import { next } from "../../planner/run/next";
import type { PlanOptions } from "../library/types";
import { readDocument } from "../node/documents";
import { checkRequest, orchPlanRequest, planRequest } from "../node/request";
import { openPlan } from "../node/loader";
import { verifyCheckout } from "../node/verify";
import { explain } from "../../planner/output/explanation";
import { Refusal } from "../../base/refusal";
import { isFailure } from "../../planner/rules/findings";
import { auditResult, checkResult, explainResult, nextResult, planResult, verifyResult } from "./results";

const document = z.strictObject({
  file: z.string().optional().describe("The task file: absolute, or relative to the server's working directory."),
  text: z.string().optional().describe("The document itself, for a draft. With it, `file` is not read."),
  root: z.string().optional().describe("The project root. By default the git root of `file`."),
});

const oneList = document.extend({
  list: z.int().min(1).optional().describe("Which list of the document, from 1. By default the first."),
});

const scheduling = oneList.extend({
  cap: z.int().min(1).optional().describe("The most tasks at one time."),
  maxTasks: z.int().min(0).optional().describe("The most tasks to schedule."),
  assumeDisjoint: z.boolean().optional().describe("Let tasks without a scope run together."),
});

const ids = z.array(z.string()).optional();

function textOf({ file, text }: z.infer<typeof document>): string {
  if (text !== undefined) return text;
  if (file === undefined) throw new Refusal('Give "file", the path of a task file, or "text", its content.');
  return readDocument(file).text;
}

const optionsOf = (input: z.infer<typeof scheduling>): PlanOptions => ({ ...input, path: input.file });

const load = (input: z.infer<typeof scheduling>) => planRequest(textOf(input), optionsOf(input));

interface Tool<Input extends z.ZodObject> {
  readonly title: string;
  readonly description: string;
  readonly inputSchema: Input;
  readonly outputSchema: z.ZodObject;
  /** What it throws reaches the agent as the tool's error. */
  readonly run: (input: z.infer<Input>) => object | Promise<object>;
}

export function addTools(server: McpServer): void {
  const add = <Input extends z.ZodObject>(name: string, { run, ...tool }: Tool<Input>): void => {
    const annotations = { readOnlyHint: true, destructiveHint: false, idempotentHint: true, openWorldHint: false };
    server.registerTool<z.ZodObject, z.ZodObject>(name, { ...tool, annotations }, async (input) => {
      const result = await run(input as z.infer<Input>);
      return { structuredContent: { ...result }, content: [{ type: "text", text: JSON.stringify(result) }] };
    });
  };

  add("check", {
    title: "Check a task list",
    description:
      "Find the faults of every task list in a document: unknown dependencies, cycles, duplicate ids, missing scopes and more. Each message says what to do. Call it after every edit of a list.",
    inputSchema: document,
    outputSchema: checkResult,
    run(input) {
      const { lists, diagnostics } = checkRequest(textOf(input), optionsOf(input));
      return { ok: lists > 0 && !diagnostics.some(isFailure), lists, diagnostics };
    },
  });

  add("plan", {
    title: "Plan a task list",
    description: "Schedule a task list into waves of tasks that can run at the same time. Gives an OrchPlan v1.",
    inputSchema: scheduling,
    outputSchema: planResult,
    run: (input) => orchPlanRequest(textOf(input), optionsOf(input)),
  });

  add("explain", {
    title: "Explain a plan",
    description: "Say why each task is in its wave, give the critical path, and name the edits that would save waves.",
    inputSchema: scheduling.extend({ id: z.string().optional().describe("Explain this task alone.") }),
    outputSchema: explainResult,
    run: (input) => explain(load(input).plan, input.id),
  });

  add("next", {
    title: "Find what can start now",
    description:
      "List the tasks that can start now, given those that are done and running, and say why the others wait. Call it whenever a task ends.",
    inputSchema: scheduling.extend({
      done: ids.describe("The ids of all finished tasks."),
      running: ids.describe("The ids of the tasks under way."),
    }),
    outputSchema: nextResult,
    run: (input) => next(load(input).plan, input.done, input.running),
  });

  add("verify", {
    title: "Verify a task's changes",
    description:
      "Compare git's changes with one task's scope, and name each stray file and the task that holds it. For work in another worktree, give that as `root`.",
    inputSchema: oneList.extend({
      id: z.string().describe("The task."),
      base: z.string().optional().describe("The branch that the work started from. Without it, commits do not count."),
    }),
    outputSchema: verifyResult,
    run: (input) => verifyCheckout(openPlan({ ...input, path: input.file }), input),
  });

  add("audit", {
    title: "Audit scheduled agent tasks",
    description:
      "Read the agent tasks that are saved in this machine's schedulers, follow their skills and files, and report what would fail in an unattended run. It runs and repairs nothing.",
    inputSchema: z.strictObject({
      root: z
        .string()
        .optional()
        .describe("A project whose own scheduled tasks count too. By default the working directory."),
      tasks: ids.describe("The ids or names of the tasks to audit. By default all."),
    }),
    outputSchema: auditResult,
    run: async ({ root = ".", tasks }) =>
      (await import("../node/audit")).auditSavedTasks({ workspaces: [resolve(root)], tasks }),
  });
}
