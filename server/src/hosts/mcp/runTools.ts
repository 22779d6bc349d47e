// No argument here can name a command. A setup or a check runs only if the user gave it to the run.
import type { McpServer } from "@modelcontextprotocol/server";
import { isAbsolute, posix, resolve } from "node:path";
import * as z from "zod";
import { Refusal } from "../../base/refusal";
import { printable, quote } from "../../base/text/words";
import { portablePath } from "../../planner";
import { finishResult, startResult, statusResult } from "./runResults";
import { addTool, fileArgument, idsArgument, listArgument, planArguments, rootArgument } from "./tool";

const runs = () => import("../runs");

const ofRun = z.strictObject({ file: fileArgument, list: listArgument, root: rootArgument });
const ofTask = ofRun.extend({ id: z.string().describe("The task.") });

export function addRunTools(server: McpServer): void {
  addTool(server, "status", {
    title: "Show how a run stands",
    description:
      "Give every task's state, phase, question, worktree, changed files and strays, and every merge conflict between running tasks or with the base, uncommitted work included.",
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
    async run({ file, list, root, ids, base, worktree, ...planOptions }, { signal }) {
      const target = { file: file && resolve(file), root: root && resolve(root), list, cwd: worktree, planOptions };
      return (await runs()).startTasks(target, { ids, base, here: worktree !== undefined, signal });
    },
  });

  addTool(server, "finish", {
    title: "Land a task's work",
    description:
      "Take what the worker left, verify its scope, run the user's check on it with the base, land it as one commit, and remove the worktree. Give the worker's `lastMessage`, whose claims, notes and outcome count. If `landed` is false, nothing is lost: give the worker a new `brief`, then call this again.",
    inputSchema: ofTask.extend({
      lastMessage: z.string().optional().describe("The worker's last message, word for word."),
      keep: z.boolean().optional().describe("Leave the worktree and its branch."),
    }),
    outputSchema: finishResult,
    writes: { removes: true, runsCommands: true },
    async run({ id, lastMessage, keep, ...target }, { signal, requireConsent }) {
      const { finishTask, reviewOf } = await runs();
      const review = await reviewOf(target, id);
      if (review)
        requireConsent({
          question: `You asked to review the work of this run. Land task ${quote(id)}? "orchplan diff" shows its changes.`,
          about: review.tree,
          otherwise: `A person must review ${quote(id)}. Ask the user to look at it with "orchplan diff", and to land it with "orchplan finish".`,
        });
      return finishTask(target, { id, lastMessage, keep, approvedTree: review?.tree, signal });
    },
  });

  addTool(server, "reply", {
    title: "Answer a task's worker",
    description:
      "Answer the question of a task whose phase is `asking`, or send failed or reviewed work back with a comment. The worker finds it in its next `brief`. If the decision is the user's, ask them first.",
    inputSchema: ofTask.extend({ text: z.string().describe("The answer or the comment.") }),
    outputSchema: statusResult,
    writes: { removes: false, runsCommands: false },
    run: async ({ id, text, ...target }) => (await runs()).replyToTask(target, id, text),
  });

  addTool(server, "allow", {
    title: "Grant files to a task",
    description:
      "Let a task change files outside its scope. For a protected file, and under --strict-scope, the user is asked first.",
    inputSchema: ofTask.extend({
      paths: z.array(z.string()).min(1).describe("Files, folders or patterns, from the project root."),
    }),
    outputSchema: statusResult,
    writes: { removes: false, runsCommands: false },
    async run({ id, paths: given, ...target }, { requireConsent }) {
      const absolute = given.find((path) => isAbsolute(path));
      if (absolute !== undefined) throw new Refusal(`${quote(absolute)} is absolute. Give it from the project root.`);
      const paths = given.map((path) => posix.normalize(portablePath(path)));
      const { allowPaths, pathsForPerson } = await runs();
      const named = (await pathsForPerson(target, id, paths)).map(printable).join(", ");
      if (named)
        requireConsent({
          question: `Let task ${quote(id)} change ${named}? Only a person may grant that.`,
          otherwise: `Only a person may grant ${named}. Ask the user to do so with "orchplan allow".`,
        });
      return allowPaths(target, id, paths);
    },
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
