// Codex, through `exec --json`. Its sandbox decides what a command may do, so it needs no list of commands.
import { parse as wordsOf } from "shell-quote";
import type { Activity } from "../../protocol/agents";
import type { Turn } from "./driver";
import { type Fields, fieldsOf, itemsOf, numberOf, textOf } from "./fields";
import type { Launch, StreamingProgram, StreamReader } from "./streamingAgent";
import type { Transcript } from "./transcript";
import { firstLineOf, withoutLogin } from "./turns";
import { codexServers } from "./userSettings";

export const codex: StreamingProgram = {
  name: "codex",
  givesCost: false,
  argumentsFor,
  inputFor,
  readerFor,
};

/** Codex answers `$name` with that skill's whole file, and no setting stops it. It passes over this twin of the sign. */
const INERT_DOLLAR = "\uFE69";

function inputFor(message: string, { access, checkout }: Turn): string {
  if (access.kind !== "read" || checkout !== undefined || !message.includes("$")) return message;
  return `(${INERT_DOLLAR} stands for a plain dollar sign here.)\n\n${message.replaceAll("$", INERT_DOLLAR)}`;
}

/** Each would run something, or bring in a text from outside the folder. */
const BEYOND_THE_FOLDER = ["hooks", "shell_tool", "view_image", "image_generation", "multi_agent", "memories"];

/** A resumed conversation does not remember its sandbox, so the flags are the same each time. */
function argumentsFor({ turn, model, conversationId }: Launch): string[] {
  return [
    ...["exec", "--json", ...(turn.access.kind === "edit" ? ["--sandbox", "workspace-write"] : readingOnly(turn))],
    // A login shell may set the PATH anew, as Debian's does, and so lose `orchplan` and the programs of the check.
    ...["--config", "allow_login_shell=false"],
    ...(model === undefined ? [] : ["--model", model]),
    ...(conversationId === undefined ? [] : ["resume", conversationId]),
    "-",
  ];
}

/** Servers, apps and an approval would all reach past the sandbox. */
function readingOnly({ checkout, env }: Turn): string[] {
  const features = ["apps", "plugins", ...(checkout === undefined ? BEYOND_THE_FOLDER : [])];
  const settings = [
    "approval_policy=never",
    "web_search=disabled",
    ...(checkout === undefined ? ["skills.include_instructions=false"] : []),
    ...features.map((feature) => `features.${feature}=false`),
    ...codexServers(env).map((server) => `mcp_servers.${server}.enabled=false`),
  ];
  return ["--sandbox", "read-only", "--skip-git-repo-check", ...settings.flatMap((setting) => ["--config", setting])];
}

/** Codex shows a command with the shell around it. */
function withoutShell(command: string): string {
  const [, script = ""] = /^\S*sh -l?c (.*)/s.exec(command) ?? [];
  const words = /\$\{/.test(script) ? [] : wordsOf(script, (name) => `$${name}`);
  return words.length === 1 && typeof words[0] === "string" ? words[0] : command;
}

function activitiesOf(item: Fields): Activity[] {
  switch (item.type) {
    case "command_execution":
      return [{ kind: "runs", text: withoutShell(textOf(item.command)) }];
    case "file_change":
      return itemsOf(item.changes).map((change) => ({ kind: "edits", text: textOf(fieldsOf(change).path) }));
    case "mcp_tool_call":
      return [{ kind: "other", text: `${textOf(item.server)} ${textOf(item.tool)}` }];
    default:
      return [];
  }
}

/** A command that was refused has no status. One that the sandbox stopped midway is not in the stream at all. */
const wasDenied = ({ status, type, exit_code }: Fields): boolean =>
  status === "declined" || (status === "failed" && type !== "mcp_tool_call" && typeof exit_code !== "number");

/** From "Try again at 7:15 AM" or "at Jan 2nd, 2027 5:15 AM", in local time. The seconds were cut off. */
export function resetTimeIn(text: string, now = new Date()): number | undefined {
  const [, day = now.toDateString(), time] = /again at (\w+ \d+\w\w, \d{4} )?(\d+:\d\d [AP]M)/i.exec(text) ?? [];
  if (time === undefined) return undefined;
  return Date.parse(`${day.replace(/(?<=\d)[a-z]{2},/, ",")} ${time}`) + 60_000 || undefined;
}

function readerFor(transcript: Transcript): StreamReader {
  let error: string | undefined;

  function onItemCompleted(item: Fields): void {
    if (item.type === "agent_message") transcript.says(textOf(item.text).replaceAll(INERT_DOLLAR, "$"));
    if (wasDenied(item)) activitiesOf(item).forEach((attempt) => transcript.isDenied(attempt));
  }

  return {
    onEvent(event) {
      const { input_tokens, output_tokens } = fieldsOf(event.usage);
      const totals = { inputTokens: numberOf(input_tokens), outputTokens: numberOf(output_tokens) };
      if (event.type === "thread.started") transcript.begins(textOf(event.thread_id));
      if (event.type === "item.started") activitiesOf(fieldsOf(event.item)).forEach((each) => transcript.does(each));
      if (event.type === "item.completed") onItemCompleted(fieldsOf(event.item));
      if (event.type === "turn.completed") transcript.hasUsed(transcript.shareOf(totals));
      if (event.type === "turn.failed") error = textOf(fieldsOf(event.error).message);
    },
    error: () => error,
    // Codex tells these apart only in words. Other output could be quoting the project, so only its error counts.
    excuse() {
      const said = firstLineOf(error ?? "");
      if (/usage limit|rate limit|status:? 429|at capacity/i.test(said)) {
        return { kind: "limited", text: said, resetsAt: resetTimeIn(said) };
      }
      if (/quota exceeded|out of credits/i.test(said)) {
        return { kind: "unusable", text: `Codex cannot be paid for ("${said}"). See to its account.` };
      }
      const hasNoLogin = /status:? 401|sign in again|missing environment variable/i.test(said);
      return hasNoLogin ? withoutLogin("Codex", said, "Run: codex login") : undefined;
    },
  };
}
