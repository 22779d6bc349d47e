// No argument here can name a command. A setup or a check runs only if the user gave it to the run.
import type { McpServer } from "@modelcontextprotocol/server";
import { resolve } from "node:path";
import * as z from "zod";
import { finishResult, startResult, statusResult } from "./runResults";
import { addTool, fileArgument, idsArgument, listArgument, planArguments, rootArgument } from "./tool";

const runs = () => import("../runs");

const ofRun = z.strictObject({ file: fileArgument, list: listArgument, root: rootArgument });
const ofTask = ofRun.extend({ id: z.string().describe("The task.") });

export function addRunTools(server: McpServer): void {
  addTool(server, "status", {
    title: "Show how a run stands",
    description:
      "Give every task's state, worktree, changed files and strays, and every merge conflict between running tasks or with the base, uncommitted work included.",
    inputSchema: ofRun,
    outputSchema: statusResult,
    run: async (input) => (await runs()).runStatus(input),
  });

  addTool(server, "start", {
    title: "Start tasks",
    description:
      "Give each ready task, or those named, a branch and a git worktree. It starts no agent: give each worker its `brief`, and have it work in that worktree. Call it again after every `finish`. Name a failed task to take it up again.",
    inputSchema: ofRun.extend({
      ...planArguments,
      ids: idsArgument.describe("The tasks. By default all that are ready."),
      base: z.string().optional().describe("The branch on which work lands. By default the one that is checked out."),
      worktree: z.string().optional().describe("A worktree that a worker has made itself, to be claimed for one task."),
    }),
    outputSchema: startResult,
    writes: { removes: false, runsCommands: true },
    async run({ file, list, root, ids, base, worktree, ...planOptions }, signal) {
      const target = { file: file && resolve(file), root: root && resolve(root), list, cwd: worktree, planOptions };
      return (await runs()).startTasks(target, { ids, base, here: worktree !== undefined, signal });
    },
  });

  addTool(server, "finish", {
    title: "Land a task's work",
    description:
      "Commit what the worker left, verify its scope, merge the base in, run the user's check on that, land it on the base as one commit, and remove the worktree. If `landed` is false, nothing is lost: give `failure` to the worker, then call this again.",
    inputSchema: ofTask.extend({ keep: z.boolean().optional().describe("Leave the worktree and its branch.") }),
    outputSchema: finishResult,
    writes: { removes: true, runsCommands: true },
    run: async ({ id, keep, ...target }, signal) => (await runs()).finishTask(target, { id, keep, signal }),
  });

  addTool(server, "mark", {
    title: "Mark a task",
    description:
      "Say what git cannot know: a task is done without landing anything, is held back, or is open again. It deletes no work. To land work, use `finish`.",
    inputSchema: ofTask.extend({ state: z.enum(["done", "held", "open"]) }),
    outputSchema: statusResult,
    writes: { removes: false, runsCommands: false },
    run: async ({ id, state, ...target }) => (await runs()).markTask(target, id, state),
  });
}
