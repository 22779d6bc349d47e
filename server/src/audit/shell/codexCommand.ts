// Codex's command line, as the version below reads it. A test compares the two on generated commands.
import { quote, series } from "../../base/text/words";
import { type CommandLine, DASHED_PROMPT, isDashedProse, isOption, type RejectedArgument } from "./commandLine";
import type { Value } from "./value";

export const KNOWN_CODEX_VERSION = "0.177";

type Place = "codex" | "exec" | "resume" | "fork" | "review";

interface Option {
  /** The first is the one that the option is known by. */
  readonly names: readonly string[];
  readonly places: readonly Place[];
  /** `repeated` takes one value each time, and `list` takes all the words up to the next option. */
  readonly takes?: "value" | "repeated" | "list" | readonly string[];
}

const UNDER_EXEC = ["exec", "resume", "fork", "review"] as const;
const ANYWHERE = ["codex", ...UNDER_EXEC] as const;
const BEFORE_SUBCOMMAND = ["codex", "exec"] as const;

const options = (places: Option["places"], takes: Option["takes"], list: string): Option[] =>
  list.split(" ").map((names) => ({ names: names.split(","), places, takes }));

export const BYPASS = "--dangerously-bypass-approvals-and-sandbox";

const OPTIONS: readonly Option[] = [
  ...options(ANYWHERE, "repeated", "--config,-c --enable --disable"),
  ...options(ANYWHERE, "value", "--model,-m --env --remote --remote-auth-token-env"),
  ...options(ANYWHERE, undefined, `${BYPASS},--yolo --dangerously-bypass-hook-trust --cloud --strict-config`),
  ...options(ANYWHERE, undefined, "--worktree --help,-h --version,-V"),
  ...options(BEFORE_SUBCOMMAND, "value", "--local-provider --profile,-p --cd,-C"),
  ...options(BEFORE_SUBCOMMAND, "repeated", "--add-dir"),
  ...options(BEFORE_SUBCOMMAND, "list", "--image,-i"),
  ...options(BEFORE_SUBCOMMAND, ["read-only", "workspace-write", "danger-full-access"], "--sandbox,-s"),
  ...options(BEFORE_SUBCOMMAND, undefined, "--oss --approve-for-me,--not-so-yolo"),
  ...options(["codex"], ["on-request", "never"], "--ask-for-approval,-a"),
  ...options(["codex"], undefined, "--search --no-alt-screen --no-daemon"),
  ...options(UNDER_EXEC, "value", "--thread-source --cyber-access-program --output-schema --output-last-message,-o"),
  ...options(UNDER_EXEC, undefined, "--skip-git-repo-check --trust --ephemeral --json,--experimental-json"),
  ...options(UNDER_EXEC, undefined, "--ignore-user-config --ignore-rules"),
  ...options(["exec"], ["always", "never", "auto"], "--color"),
  ...options(["resume", "fork"], "repeated", "--image,-i"),
  ...options(["resume"], undefined, "--last --all"),
  ...options(["review"], "value", "--base --commit --title"),
  ...options(["review"], undefined, "--uncommitted"),
];

const CONFLICTS = [
  ["--approve-for-me", "--sandbox"],
  ["--approve-for-me", BYPASS],
];

export interface CodexCommand extends CommandLine {
  readonly place: Place;
}

function misplaced(argument: Value, name: string, place: Place): RejectedArgument {
  const home = OPTIONS.find(({ names }) => names.includes(name))?.places[0];
  if (name === "--full-auto")
    return { argument, reason: "The option --full-auto was removed. Write --sandbox workspace-write." };
  if (!/^--?[a-z][\w-]*$/i.test(name)) return { argument, reason: DASHED_PROMPT };
  if (!home)
    return { argument, reason: `There is no option ${name}. Remove it, or correct it.`, isUnknownOption: true };
  const remedy = home === "codex" ? `Move it before "${place}", or remove it.` : `It belongs after "${home}".`;
  return { argument, reason: `The option ${name} cannot follow "${place}". ${remedy}` };
}

function subcommandOf(place: Place, word: string): Place | undefined {
  if (place === "codex") return word === "exec" || word === "e" ? "exec" : undefined;
  return place === "exec" ? UNDER_EXEC.slice(1).find((name) => name === word) : undefined;
}

export function readCodexCommand(args: readonly Value[]): CodexCommand {
  const [given, operands, rejected]: [[string, string | undefined][], Value[], RejectedArgument[]] = [[], [], []];
  const pending = [...args];
  let place: Place = "codex";
  let seen = new Set<string>();

  function readOption(argument: Value): void {
    const [, long, attached, short, joined] = /^(--[^=]*)(?:=(.*))?$|^(-.)=?(.+)?$/s.exec(argument.passage.text) ?? [];
    const name = long ?? short ?? "";
    const option = OPTIONS.find(({ names, places }) => names.includes(name) && places.includes(place));
    if (!option) rejected.push(misplaced(argument, name, place));
    // A misplaced option still takes its value, so that the prompt is found.
    const { names: [known = name] = [], takes } = option ?? OPTIONS.find(({ names }) => names.includes(name)) ?? {};
    const next = () => (isOption(pending[0]) ? undefined : pending.shift());
    const following = takes && (attached ?? joined) === undefined ? next() : undefined;
    const value = attached ?? joined ?? following?.passage.text;
    if (takes === "list" && following) while (next());
    const reject = (reason: string) => rejected.push({ argument, reason });
    if (takes && value === undefined) reject(`The option ${name} has no value. Give it one.`);
    if (option && !takes && value !== undefined) reject(`The option ${name} takes no value. Remove the value.`);
    if (typeof takes === "object" && value !== undefined && following?.known !== false && !takes.includes(value))
      reject(`The option ${name} cannot be ${quote(value)}. Write ${series(takes, "or")}.`);
    if (seen.has(known) && takes !== "repeated" && takes !== "list")
      reject(`The option ${name} is given twice. Keep one.`);
    seen.add(known);
    const conflict = CONFLICTS.find((pair) => pair.includes(known) && pair.every((other) => seen.has(other)));
    if (conflict) reject(`The options ${series(conflict)} exclude each other. Keep one.`);
    given.push([known, value]);
  }

  for (let argument; (argument = pending.shift());) {
    const subcommand: Place | undefined = subcommandOf(place, argument.passage.text);
    if (argument.passage.text === "--") operands.push(...pending.splice(0));
    else if (isDashedProse(argument)) {
      rejected.push({ argument, reason: DASHED_PROMPT });
      operands.push(argument);
    } else if (isOption(argument)) readOption(argument);
    else if (subcommand && operands.every(({ known }) => !known)) [place, seen] = [subcommand, new Set()];
    else operands.push(argument);
  }
  const extra = operands.filter(({ known }) => known)[/resume|fork/.test(place) ? 2 : 1];
  if (extra) rejected.push({ argument: extra, reason: "The prompt must be one argument. Put it in quotes." });
  return { place, options: given, operands, rejected };
}
