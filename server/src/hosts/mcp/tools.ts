import type { McpServer } from "@modelcontextprotocol/server";
import { resolve } from "node:path";
import * as z from "zod";
import { Refusal } from "../../base/refusal";
import { isFailure } from "../../planner";
import { explain } from "../../planner/output";
import { briefOf, type HandoffSubject, nextOf, subjectOf as subjectOfRequest, verificationOf } from "../node/handoff";
import { openPlan, type PlanRequest } from "../node/loader";
import { checkDocument, orchPlanOf } from "../node/operations";
import { auditResult, briefResult, checkResult, explainResult, nextResult, planResult, verifyResult } from "./results";
import { addTool, fileArgument, idsArgument, listArgument, planArguments, rootArgument } from "./tool";

const document = z.strictObject({
  file: fileArgument,
  text: z.string().optional().describe("The document itself, for a draft. With it, `file` is not read."),
  root: rootArgument,
});

const oneList = document.extend({ list: listArgument });
const scheduling = oneList.extend(planArguments);
const id = z.string().describe("The task.");

type Input = z.infer<typeof scheduling>;

function requestOf(input: Input): PlanRequest {
  if (input.text === undefined && input.file === undefined)
    throw new Refusal('Give "file", the path of a task file, or "text", its content.');
  return { ...input, path: input.file };
}

const load = (input: Input) => openPlan(requestOf(input));

/** A draft is never the plan of a run. Without a file or a text, the repository's one run is meant. */
function subjectOf(input: Input): HandoffSubject {
  const subject = { ...subjectOfRequest({ ...input, path: input.file }), open: () => load(input) };
  return input.text === undefined ? subject : { ...subject, target: undefined };
}

export function addTools(server: McpServer): void {
  addTool(server, "check", {
    title: "Check a task list",
    description:
      "Find the faults of every task list in a document: unknown dependencies, cycles, duplicate ids, missing scopes and more. Each message says what to do. Call it after every edit of a list.",
    inputSchema: document,
    outputSchema: checkResult,
    run(input) {
      const { lists, diagnostics } = checkDocument(requestOf(input));
      return { ok: lists > 0 && !diagnostics.some(isFailure), lists, diagnostics };
    },
  });

  addTool(server, "plan", {
    title: "Plan a task list",
    description: "Schedule a task list into waves of tasks that can run at the same time. Gives an OrchPlan v1.",
    inputSchema: scheduling,
    outputSchema: planResult,
    run: (input) => orchPlanOf(load(input)),
  });

  addTool(server, "explain", {
    title: "Explain a plan",
    description: "Say why each task is in its wave, give the critical path, and name the edits that would save waves.",
    inputSchema: scheduling.extend({ id: z.string().optional().describe("Explain this task alone.") }),
    outputSchema: explainResult,
    run: (input) => explain(load(input).plan, input.id),
  });

  addTool(server, "next", {
    title: "Find what can start now",
    description:
      "List the tasks that can start now, given those that are done and running, and say why the others wait. In a run it knows those itself.",
    inputSchema: scheduling.extend({
      done: idsArgument.describe("The ids of all finished tasks."),
      running: idsArgument.describe("The ids of the tasks under way."),
    }),
    outputSchema: nextResult,
    run: (input) => nextOf(subjectOf(input), () => input),
  });

  addTool(server, "brief", {
    title: "Write a worker's prompt",
    description:
      "Give the prompt for the agent that does one task: its text, the plan's goal and conventions, its scope, neighbours and checks. In a run it also has the worktree, what earlier tasks reported, any reply, and why the last attempt did not land.",
    inputSchema: scheduling.extend({ id }),
    outputSchema: briefResult,
    run: async (input) => ({ brief: await briefOf(subjectOf(input), input.id) }),
  });

  addTool(server, "verify", {
    title: "Verify a task's changes",
    description:
      "Compare git's changes with one task's scope, and name each stray file and the task that holds it. In a run it finds the worktree and the base itself. Otherwise give another worktree as `root`.",
    inputSchema: oneList.extend({
      id,
      base: z.string().optional().describe("The branch that the work started from. Without it, commits do not count."),
    }),
    outputSchema: verifyResult,
    run: (input) => verificationOf(subjectOf(input), input.id, input.base),
  });

  addTool(server, "audit", {
    title: "Audit scheduled agent tasks",
    description:
      "Read the agent tasks that are saved in this machine's schedulers, follow their skills and files, and report what would fail in an unattended run. It runs and repairs nothing.",
    inputSchema: z.strictObject({
      root: z
        .string()
        .optional()
        .describe("A project whose own scheduled tasks count too. By default the working directory."),
      tasks: idsArgument.describe("The ids or names of the tasks to audit. By default all."),
    }),
    outputSchema: auditResult,
    run: async ({ root = ".", tasks }) =>
      (await import("../node/audit")).auditSavedTasks({ workspaces: [resolve(root)], tasks }),
  });
}
