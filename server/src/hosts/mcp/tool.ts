import type { McpServer } from "@modelcontextprotocol/server";
import * as z from "zod";
import { ConsentWanted, type RequireConsent, consentIn } from "./consent";

/** A setup or a check can outlast a client's patience, which a sign of life renews. */
const PROGRESS_MS = 5_000;

export interface Tool<Input extends z.ZodObject> {
  readonly title: string;
  readonly description: string;
  readonly inputSchema: Input;
  readonly outputSchema: z.ZodObject;
  /** Absent if it only reads. `runsCommands`: it runs the user's setup, check or git hooks, which may reach anything. */
  readonly writes?: { readonly removes: boolean; readonly runsCommands: boolean };
  /** What it throws reaches the agent as the tool's error. */
  readonly run: (
    input: z.infer<Input>,
    call: { signal: AbortSignal; requireConsent: RequireConsent },
  ) => object | Promise<object>;
}

export function addTool<Input extends z.ZodObject>(
  server: McpServer,
  name: string,
  { run, writes, ...tool }: Tool<Input>,
): void {
  const annotations = {
    readOnlyHint: !writes,
    destructiveHint: writes?.removes ?? false,
    idempotentHint: !writes,
    openWorldHint: writes?.runsCommands ?? false,
  };
  server.registerTool<z.ZodObject, z.ZodObject>(name, { ...tool, annotations }, async (input, { mcpReq }) => {
    const progressToken = mcpReq._meta?.progressToken;
    let progress = 0;
    const signOfLife = setInterval(() => {
      if (progressToken !== undefined)
        mcpReq
          .notify({ method: "notifications/progress", params: { progressToken, progress: ++progress } })
          .catch(() => undefined);
    }, PROGRESS_MS);
    try {
      const result = await run(input as z.infer<Input>, {
        signal: mcpReq.signal,
        requireConsent: consentIn(server, mcpReq),
      });
      return { structuredContent: { ...result }, content: [{ type: "text", text: JSON.stringify(result) }] };
    } catch (error) {
      if (error instanceof ConsentWanted) return error.request;
      throw error;
    } finally {
      clearInterval(signOfLife);
    }
  });
}

export const fileArgument = z
  .string()
  .optional()
  .describe("The task file, or the folder of a plan: absolute, or relative to the server's working directory.");

export const rootArgument = z.string().optional().describe("The project root. By default the git root of `file`.");

export const listArgument = z
  .int()
  .min(1)
  .optional()
  .describe("Which list of the document, from 1. By default the first, or the current tag.");

export const idsArgument = z.array(z.string()).optional();

export const planArguments = {
  cap: z.int().min(1).optional().describe("The most tasks at one time."),
  maxTasks: z.int().min(0).optional().describe("The most tasks to schedule."),
  assumeDisjoint: z.boolean().optional().describe("Let tasks without a scope run together."),
  parallel: z
    .boolean()
    .optional()
    .describe("Where the order is merely the file's, keep only the order that the text shows."),
};
