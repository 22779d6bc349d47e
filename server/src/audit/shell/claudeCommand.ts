// Claude Code's command line, as the version below reads it. A test compares the two on generated commands.
import { nearest } from "../../base/text/nearest";
import { quote, series } from "../../base/text/words";
import {
  argumentsOf,
  type CommandLine,
  DASHED_PROMPT,
  isDashedProse,
  isOption,
  type RejectedArgument,
} from "./commandLine";
import type { Value } from "./value";

export const KNOWN_CLAUDE_VERSION = "2.1.358";

interface Option {
  /** The first is the one that the option is known by. */
  readonly names: readonly string[];
  /** `optional` takes the next word unless that is an option, and `list` takes all the words up to the next option. */
  readonly takes?: "value" | "optional" | "list" | readonly string[];
}

const options = (takes: Option["takes"], list: string): Option[] =>
  list.split(/\s+/).map((names) => ({ names: names.split(","), takes }));

const OPTIONS: readonly Option[] = [
  ...options(
    undefined,
    `--print,-p --continue,-c --bg,--background --help,-h --version,-v --allow-account-switch --ax-screen-reader --bare
    --allow-dangerously-skip-permissions --brief --chrome --dangerously-skip-permissions --desktop --fork-session --ide
    --disable-slash-commands --exclude-dynamic-system-prompt-sections --forward-subagent-text --include-hook-events
    --include-partial-messages --init --init-only --maintenance --no-chrome --no-session-persistence --restricted
    --replay-user-messages --safe-mode --strict-mcp-config --tmux --verbose`,
  ),
  ...options(
    "value",
    `--name,-n --advisor --agent --agents --append-subagent-system-prompt --append-subagent-system-prompt-file
    --append-system-prompt --append-system-prompt-file --autocompact --debug-file --effort --environment --exec
    --fallback-model --json-schema --max-budget-usd --max-turns --model --permission-prompt-tool --plugin-dir --plugin-url
    --ref --remote-control-session-name-prefix --session-id --setting-sources --settings --system-prompt
    --system-prompt-file --system-prompt-snapshot --teammate-mode`,
  ),
  ...options(
    "optional",
    "--debug,-d --resume,-r --worktree,-w --cloud,--remote --from-pr --prompt-suggestions --remote-control,--rc --teleport",
  ),
  ...options(
    "list",
    "--add-dir --allowedTools,--allowed-tools --disallowedTools,--disallowed-tools --betas --channels --file --mcp-config --tools",
  ),
  ...options(["text", "stream-json"], "--input-format"),
  ...options(["text", "json", "stream-json"], "--output-format"),
  ...options(["host", "none"], "--permission-prompts"),
  ...options(["default", "manual", "acceptEdits", "auto", "bypassPermissions", "dontAsk", "plan"], "--permission-mode"),
];

const BY_NAME = new Map(OPTIONS.flatMap((option) => option.names.map((name) => [name, option])));

/** Claude has options that neither its help nor its manual lists, so only a near miss is likely to be a mistake. */
function unknownOption(argument: Value, name: string): RejectedArgument {
  const [meant] = name.startsWith("--") ? nearest(name, BY_NAME.keys(), name.length > 8 ? 2 : 1) : [];
  return meant
    ? { argument, reason: `There is no option ${name}. Did you mean ${meant}?` }
    : { argument, reason: `Its help lists no option ${name}. Remove it, or correct it.`, isUnknownOption: true };
}

/** Each option that is refused because of the others, and why. */
function conflictsIn(command: Omit<CommandLine, "rejected">): [string, string][] {
  const given = argumentsOf(command);
  if (!given.has("--print")) return [];
  if (given.has("--bg")) return [["--bg", "The options --bg and --print exclude each other. Keep one."]];
  const format = given.last("--output-format") ?? "text";
  const lacksStream = !given.incomplete && /^(text|json)$/.test(format);
  return [
    ...(given.last("--input-format") === "stream-json" ? ["--input-format"] : []),
    ...(given.has("--include-partial-messages") ? ["--include-partial-messages"] : []),
  ].flatMap((name) => (lacksStream ? [[name, `The option ${name} needs --output-format stream-json. Add that.`]] : []));
}

/** `hasInput` says that the prompt may come on standard input. */
export function readClaudeCommand(args: readonly Value[], hasInput: boolean): CommandLine {
  const [given, operands, rejected]: [[string, string | undefined][], Value[], RejectedArgument[]] = [[], [], []];
  const places = new Map<string, Value>();
  const pending = [...args];
  let swallowed: { name: string; value: Value; index: number } | undefined;

  function readOption(argument: Value, name: string, attached: string | undefined): void {
    const option = BY_NAME.get(name);
    if (!option) return void rejected.push(unknownOption(argument, name));
    const {
      names: [known = name],
      takes,
    } = option;
    const reject = (reason: string) => rejected.push({ argument, reason });
    const takesNext = takes && attached === undefined && !(takes === "optional" && isOption(pending[0]));
    const values = takesNext ? pending.splice(0, 1) : [];
    while (takes === "list" && takesNext && pending.length > 0 && !isOption(pending[0]))
      values.push(...pending.splice(0, 1));
    const texts = attached === undefined ? values.map(({ passage }) => passage.text) : [attached];
    const [value] = texts;
    if (takes && takes !== "optional" && value === undefined) reject(`The option ${name} has no value. Give it one.`);
    if (!takes && value !== undefined) reject(`The option ${name} takes no value. Remove the value.`);
    if (typeof takes === "object" && value !== undefined && values[0]?.known !== false && !takes.includes(value))
      reject(`The option ${name} cannot be ${quote(value)}. Write ${series(takes, "or", takes.length)}.`);
    places.set(known, argument);
    for (const text of texts.length > 0 ? texts : [undefined]) given.push([known, text]);
    const last = values.at(-1);
    const isProse = /\s/.test(last?.passage.text.replace(/\(.*?\)|,\s*/g, "") ?? "");
    if (last && (takes === "optional" ? isProse : values.length > 1 && (isProse || !swallowed)))
      swallowed = { name, value: last, index: given.length - 1 };
  }

  /** Letters may be joined, as in `-cp`, and the rest of the word is the value of the first one that takes any. */
  function readLetters(argument: Value, letters: string): void {
    for (const [index, letter] of letters.split("").entries()) {
      const option = BY_NAME.get(`-${letter}`);
      readOption(argument, `-${letter}`, (option?.takes && letters.slice(index + 1)) || undefined);
      if (!option || option.takes) return;
    }
  }

  for (let argument; (argument = pending.shift());) {
    const [, long, attached] = /^(--[^=]+)(?:=(.*))?$/s.exec(argument.passage.text) ?? [];
    if (argument.passage.text === "--") operands.push(...pending.splice(0));
    else if (isDashedProse(argument)) {
      rejected.push({ argument, reason: DASHED_PROMPT });
      operands.push(argument);
    } else if (long) readOption(argument, long, attached);
    else if (isOption(argument)) readLetters(argument, argument.passage.text.slice(1));
    else operands.push(argument);
  }
  if (swallowed && operands.length === 0 && !hasInput) {
    const { name, value, index } = swallowed;
    rejected.push({
      argument: value,
      reason: `The option ${name} takes this for its value, which leaves no prompt. Put the prompt before the option.`,
    });
    operands.push(value);
    given[index] = [given[index]?.[0] ?? name, undefined];
  }
  for (const [name, reason] of conflictsIn({ options: given, operands })) {
    const argument = places.get(name);
    if (argument) rejected.push({ argument, reason });
  }
  return { options: given, operands, rejected };
}
