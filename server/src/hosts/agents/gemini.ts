// Gemini CLI, through `--output-format stream-json`.
import type { Activity } from "../../protocol/agents";
import { GIT_READING, GIT_WRITING_OPTION, prefixesOf } from "./commands";
import type { Access } from "./driver";
import { type Fields, fieldsOf, numberOf, textOf } from "./fields";
import type { Launch, StreamingProgram, StreamReader } from "./streamingAgent";
import { OpenCalls, type Transcript } from "./transcript";
import { firstLineOf, withoutLogin, writeScratchFile } from "./turns";
import { geminiPolicies, geminiTrusts } from "./userSettings";

const SHELL_TOOL = "run_shell_command";
const EDITING_TOOLS = ["write_file", "replace"];
const READING_TOOLS = ["read_file", "read_many_files", "list_directory", "glob", "grep_search"];

/** Gemini exits with the status of a failed request, of which the system keeps the low byte. */
const STATUS = { noLogin: 41, untrusted: 55, badKey: 401 % 256, limited: 429 % 256, overloaded: 503 % 256 };

export const gemini: StreamingProgram = {
  name: "gemini",
  givesCost: false,
  whyUnusable,
  argumentsFor,
  inputFor,
  readerFor,
};

/** Gemini takes every `@` for a mention of a file, and rewrites the text around it. It leaves `\@` as it stands. */
function inputFor(message: string): string {
  if (!message.includes("@") && !message.startsWith("/")) return message;
  return `(Read this as plain text. Each at sign in it has been given a backslash, which you must leave out.)\n\n${message.replaceAll("@", "\\@")}`;
}

function whyUnusable(checkout: string, env: NodeJS.ProcessEnv): string | undefined {
  if (geminiTrusts(checkout, env)) return undefined;
  return `Gemini does not trust ${checkout}, so it would not start. Run gemini there once, and trust the folder.`;
}

/** Every new worktree is untrusted. `--skip-trust` is safe because a turn begins only if the checkout is trusted. */
function argumentsFor({ turn, model, conversationId }: Launch): string[] {
  const policy = writeScratchFile(turn, "gemini.toml", rulesFor(turn.access).map(ruleAsToml).join("\n"));
  const access =
    turn.access.kind === "edit"
      ? ["--approval-mode", "auto_edit"]
      : ["--approval-mode", "default", "--extensions", "none", "--allowed-mcp-server-names", "orchplan-none"];
  return [
    ...["--output-format", "stream-json", "--skip-trust", ...access],
    // The flag replaces the user's own policies, so they are given again.
    ...[policy, ...geminiPolicies(turn.env)].flatMap((path) => ["--policy", path]),
    ...(model === undefined ? [] : ["--model", model]),
    ...(conversationId === undefined ? [] : ["--resume", conversationId]),
  ];
}

/** What is allowed has the lowest priority, so that a rule of the user's wins. What is denied has the highest. */
function rulesFor(access: Access): Fields[] {
  if (access.kind === "read") {
    const others = ["web_fetch", "google_web_search", "activate_skill", "enter_plan_mode", "invoke_agent", "mcp_*"];
    return [{ toolName: [SHELL_TOOL, ...EDITING_TOOLS, ...others], decision: "deny", priority: 999 }];
  }
  const allowed = [...access.commands.filter((command) => command.trim() !== ""), ...GIT_READING].map((command) => ({
    toolName: SHELL_TOOL,
    commandPrefix: prefixesOf([command]),
    decision: "allow",
    priority: 0,
    ...(/[<>]/.test(command) && { allowRedirection: true }),
    ...(/\$\(|`/.test(command) && { allowCommandSubstitution: true }),
  }));
  const commandRegex = `(${GIT_READING.join("|")}) .*${GIT_WRITING_OPTION}`;
  return [...allowed, { toolName: SHELL_TOOL, commandRegex, decision: "deny", priority: 1 }];
}

/** JSON's strings, numbers and lists are also TOML's. */
const ruleAsToml = (rule: Fields): string =>
  ["[[rule]]", ...Object.entries(rule).map(([key, value]) => `${key} = ${JSON.stringify(value)}`), ""].join("\n");

function activityOf(tool: string, input: Fields): Activity {
  const path = textOf(input.file_path ?? input.dir_path ?? input.pattern);
  if (tool === SHELL_TOOL) return { kind: "runs", text: textOf(input.command) };
  if (EDITING_TOOLS.includes(tool)) return { kind: "edits", text: path };
  return READING_TOOLS.includes(tool) ? { kind: "reads", text: path } : { kind: "other", text: tool };
}

const wasDenied = ({ type, message }: Fields): boolean =>
  type === "policy_violation" || type === "tool_not_registered" || textOf(message).startsWith("Path not in workspace");

/** From "will reset after 2h3m4s" or "retry in 34.5s". */
export function resetTimeIn(text: string, now = Date.now()): number | undefined {
  const [, hours = 0, minutes = 0, seconds = 0] =
    /(?:reset after|retry in) (?:(\d+)h)?(?:(\d+)m(?!s))?(?:([\d.]+)s)?/.exec(text) ?? [];
  const wait = Math.ceil(Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds));
  return wait > 0 ? now + wait * 1000 : undefined;
}

function readerFor(transcript: Transcript): StreamReader {
  const calls = new OpenCalls<Activity>();
  let error: string | undefined;

  function onToolUse(event: Fields): void {
    const activity = activityOf(textOf(event.tool_name), fieldsOf(event.parameters));
    calls.set(event.tool_id, activity);
    transcript.does(activity);
  }

  function onToolResult(event: Fields): void {
    const attempt = calls.get(event.tool_id);
    calls.close(event.tool_id);
    if (attempt && wasDenied(fieldsOf(event.error))) transcript.isDenied(attempt);
  }

  function onResult(event: Fields): void {
    const { input_tokens, output_tokens } = fieldsOf(event.stats);
    transcript.hasUsed({ inputTokens: numberOf(input_tokens), outputTokens: numberOf(output_tokens) });
    if (event.status === "error") error = textOf(fieldsOf(event.error).message);
  }

  return {
    onEvent(event) {
      if (event.type === "init") transcript.begins(textOf(event.session_id));
      if (event.type === "message" && event.role === "assistant") transcript.saysPiece(textOf(event.content));
      if (event.type === "tool_use") onToolUse(event);
      if (event.type === "tool_result") onToolResult(event);
      if (event.type === "error") transcript.prints(textOf(event.message));
      if (event.type === "result") onResult(event);
    },
    error: () => error,
    excuse(said, status = 0) {
      const is = (wanted: number): boolean => status % 256 === wanted;
      if (is(STATUS.limited) || is(STATUS.overloaded)) {
        return { kind: "limited", text: firstLineOf(said), resetsAt: resetTimeIn(said) };
      }
      if (is(STATUS.untrusted)) return { kind: "unusable", text: firstLineOf(said) };
      const hasNoLogin = is(STATUS.noLogin) || is(STATUS.badKey) || /API key not valid/.test(error ?? "");
      return hasNoLogin ? withoutLogin("Gemini", said, "Run gemini once, and sign in.") : undefined;
    },
  };
}
