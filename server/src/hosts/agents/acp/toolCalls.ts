// What an agent's tool call means, and whether it is allowed if the agent asks.
import { resolve } from "node:path";
import type { Activity } from "../../../protocol/agents";
import { mayRun } from "../commands";
import type { Turn } from "../driver";
import { type Fields, fieldsOf, itemsOf, textOf } from "../fields";
import { isInFolder } from "../turns";

export interface ToolCall {
  readonly kind: string;
  readonly title: string;
  readonly command: string;
  readonly paths: readonly string[];
}

const EDITING = ["edit", "delete", "move"];
const READING = ["read", "search"];

/** An update holds only what has changed, and a path may come in any of them. */
export function updatedCall(call: ToolCall | undefined, update: Fields): ToolCall {
  const { command } = fieldsOf(update.rawInput);
  const places = [...itemsOf(update.locations), ...itemsOf(update.content)];
  const paths = places.map((place) => textOf(fieldsOf(place).path)).filter((path) => path !== "");
  return {
    kind: textOf(update.kind) || (call?.kind ?? "other"),
    title: textOf(update.title) || (call?.title ?? ""),
    command: textOf(command) || (call?.command ?? ""),
    paths: [...new Set([...(call?.paths ?? []), ...paths])],
  };
}

/** Whether it is known yet what the call acts on. */
export const hasSubject = ({ kind, command, paths }: ToolCall): boolean =>
  kind === "execute" ? command !== "" : paths.length > 0;

export function activityOf({ kind, title, command, paths: [path = title] }: ToolCall): Activity {
  if (kind === "execute") return { kind: "runs", text: command || title };
  if (EDITING.includes(kind)) return { kind: "edits", text: path };
  return READING.includes(kind) ? { kind: "reads", text: path } : { kind: "other", text: title };
}

/** A sentence for the agent. An edit whose file is not known passes, since landing judges every change. */
export async function whyNotAllowed(call: ToolCall, { access, folder }: Turn): Promise<string | undefined> {
  const outside = call.paths.find((path) => !isInFolder(folder, path));
  if (outside !== undefined) return `${outside} is outside your folder.`;
  if (READING.includes(call.kind) || call.kind === "think") return undefined;
  if (access.kind === "read") return "You may only read.";
  if (call.kind === "execute") {
    if (mayRun(call.command, access.commands, folder)) return undefined;
    return `You may run only ${[...access.commands.map((each) => `\`${each}\``), "git's reading commands"].join(", ")}.`;
  }
  if (!EDITING.includes(call.kind)) return "You may not use that tool.";
  const reasons = await Promise.all(call.paths.map(async (path) => access.whyNotEdit?.(resolve(folder, path))));
  return reasons.find((reason) => reason !== undefined);
}
