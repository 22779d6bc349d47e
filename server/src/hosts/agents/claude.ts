// Claude Code, through `--output-format stream-json`.
import type { Activity, Usage } from "../../protocol/agents";
import { prefixesOf } from "./commands";
import type { Turn } from "./driver";
import { type Fields, fieldsOf, itemsOf, numberOf, textOf } from "./fields";
import type { Launch, StreamingProgram, StreamReader } from "./streamingAgent";
import { OpenCalls, type Transcript } from "./transcript";
import { firstLineOf, withoutLogin, writeScratchFile } from "./turns";

const EDITING_TOOLS = ["Edit", "Write", "MultiEdit", "NotebookEdit"];
const READING_TOOLS = ["Read", "Grep", "Glob"];
const SHELL_TOOLS = ["Bash", "PowerShell"];

export const claude: StreamingProgram = { name: "claude", givesCost: true, argumentsFor, inputFor, readerFor };

/** In plain input, `@path` would attach any file of the machine, whatever the permissions say. */
function inputFor(content: string): string {
  return `${JSON.stringify({ type: "user", message: { role: "user", content }, client_composed: true })}\n`;
}

function argumentsFor({ turn, model, conversationId }: Launch): string[] {
  const access =
    turn.access.kind === "edit"
      ? ["--permission-mode", "acceptEdits"]
      : [
          "--permission-mode",
          "dontAsk",
          "--tools",
          READING_TOOLS.join(),
          "--strict-mcp-config",
          "--disable-slash-commands",
        ];
  return [
    ...["-p", "--input-format", "stream-json", "--output-format", "stream-json", "--verbose", ...access],
    ...["--settings", writeScratchFile(turn, "claude.json", JSON.stringify(settingsFor(turn)))],
    ...(model === undefined ? [] : ["--model", model]),
    ...(conversationId === undefined ? [] : ["--resume", conversationId]),
  ];
}

/** Nothing from outside the folder reaches the model, even where the user has allowed every read. */
const FOLDER_ALONE = {
  disableAllHooks: true,
  claudeMdExcludes: ["**"],
  autoMemoryEnabled: false,
  permissions: { blockReadsOutsideWorkingDirectories: true },
};

/** Claude adds these to the user's own. It runs git's reading commands without a rule. */
function settingsFor({ access, checkout }: Turn): object {
  if (access.kind === "read") return checkout === undefined ? FOLDER_ALONE : {};
  const tools = process.platform === "win32" ? SHELL_TOOLS : ["Bash"];
  const allow = prefixesOf(access.commands)
    .map((prefix) => prefix.replace(/[\\()]/g, "\\$&"))
    .flatMap((prefix) => tools.flatMap((tool) => [`${tool}(${prefix})`, `${tool}(${prefix}:*)`]));
  const guard = { matcher: EDITING_TOOLS.join("|"), hooks: [{ type: "command", command: access.guard }] };
  return { permissions: { allow }, ...(access.guard !== undefined && { hooks: { PreToolUse: [guard] } }) };
}

function activityOf(tool: string, input: Fields): Activity {
  const path = textOf(input.file_path ?? input.notebook_path ?? input.path ?? input.pattern);
  if (SHELL_TOOLS.includes(tool)) return { kind: "runs", text: textOf(input.command) };
  if (EDITING_TOOLS.includes(tool)) return { kind: "edits", text: path };
  return READING_TOOLS.includes(tool) ? { kind: "reads", text: path } : { kind: "other", text: tool };
}

const plus = (sum: Usage, tokens: Fields): Usage => ({
  ...sum,
  inputTokens:
    sum.inputTokens +
    numberOf(tokens.input_tokens) +
    numberOf(tokens.cache_read_input_tokens) +
    numberOf(tokens.cache_creation_input_tokens),
  outputTokens: sum.outputTokens + numberOf(tokens.output_tokens),
});

function readerFor(transcript: Transcript): StreamReader {
  const calls = new OpenCalls<Activity>();
  /** A result has exact figures. Until it comes, the messages since the last one stand in for it. */
  let settled: Usage = { inputTokens: 0, outputTokens: 0 };
  let estimated = settled;
  let lastMessageId: unknown;
  let result: Fields = {};
  let errorKind: unknown;
  let resetsAt: number | undefined;

  function onMessage(event: Fields): void {
    const message = fieldsOf(event.message);
    errorKind = event.error;
    if (errorKind !== undefined) return;
    // One message comes as an event for each of its blocks.
    if (message.id !== lastMessageId) transcript.hasUsed((estimated = plus(estimated, fieldsOf(message.usage))));
    lastMessageId = message.id;
    for (const block of itemsOf(message.content).map(fieldsOf)) {
      if (block.type === "text" && !event.parent_tool_use_id) transcript.says(textOf(block.text));
      if (block.type !== "tool_use") continue;
      const activity = activityOf(textOf(block.name), fieldsOf(block.input));
      calls.set(block.id, activity);
      transcript.does(activity);
    }
  }

  function onResult(event: Fields): void {
    result = event;
    for (const denial of itemsOf(event.permission_denials).map(fieldsOf)) {
      transcript.isDenied(activityOf(textOf(denial.tool_name), fieldsOf(denial.tool_input)));
    }
    // Only the cost is a total of the conversation.
    const { cost } = transcript.shareOf({ inputTokens: 0, outputTokens: 0, cost: numberOf(event.total_cost_usd) });
    settled = estimated = { ...plus(settled, fieldsOf(event.usage)), cost };
    transcript.hasUsed(settled);
  }

  return {
    onEvent(event) {
      const limit = fieldsOf(event.rate_limit_info);
      const denied = event.subtype === "permission_denied" ? calls.get(event.tool_use_id) : undefined;
      if (event.type === "system" && event.subtype === "init") transcript.begins(textOf(event.session_id));
      if (event.type === "assistant") onMessage(event);
      if (event.type === "result") onResult(event);
      if (denied) transcript.isDenied(denied);
      if (limit.status === "rejected") resetsAt = numberOf(limit.resetsAt) * 1000 || undefined;
    },
    // On a limit `subtype` still says "success".
    error: () => (result.is_error ? textOf(result.result) || itemsOf(result.errors).map(textOf).join("\n") : undefined),
    excuse(said) {
      const status = result.api_error_status;
      if (errorKind === "rate_limit" || status === 429 || status === 529) {
        return { kind: "limited", text: firstLineOf(said), resetsAt };
      }
      if (errorKind === "billing_error") {
        return { kind: "unusable", text: `Claude cannot be paid for ("${firstLineOf(said)}"). See to its account.` };
      }
      const hasNoLogin = errorKind === "authentication_failed" || status === 401;
      return hasNoLogin ? withoutLogin("Claude", said, "Run: claude auth login") : undefined;
    },
  };
}
