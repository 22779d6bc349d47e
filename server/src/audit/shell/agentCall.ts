import type { Machine } from "../machine";
import { originOf } from "../reading/passage";
import type { Destination, Launch, SchedulerFinding } from "../task";
import { BYPASS, readCodexCommand, type RejectedArgument } from "./codexCommand";
import { pathIn, type Scope, variableIn } from "./scope";
import { joinValues, knownText, UNKNOWN, type Value } from "./value";

/** One start of an agent without a person, such as `codex exec` or `claude -p`. */
export interface AgentCall {
  /** The executable that the scheduler must find. */
  readonly program: Value;
  readonly scope: Scope;
  readonly prompt: Value;
  readonly launch: Launch;
  readonly destination: Destination;
  readonly continuesConversation: boolean;
  readonly hosted: boolean;
  /** What the agent would not accept on its command line. */
  readonly rejected: readonly RejectedArgument[];
  /** The agent starts only inside a git repository. */
  readonly needsRepository?: boolean;
  /** What has gone wrong in the job before it comes to the agent. */
  readonly earlierFindings: readonly SchedulerFinding[];
}

interface Arguments {
  readonly operands: readonly Value[];
  /** Some argument is only known at run time, and may be any option. */
  readonly incomplete: boolean;
  has(...names: string[]): boolean;
  all(...names: string[]): string[];
  last(...names: string[]): string | undefined;
}

function readArguments(args: readonly Value[], valued: RegExp, variadic: RegExp): Arguments {
  const options: [string, string | undefined][] = [];
  const operands: Value[] = [];
  let open: string | undefined;
  let ended = false;
  for (const arg of args) {
    const [, name, value] = (ended ? undefined : /^(--?[a-z][\w-]*)(?:=(.*))?$/is.exec(arg.passage.text)) ?? [];
    if (arg.passage.text === "--" && !ended) [ended, open] = [true, undefined];
    else if (name) {
      options.push([name, value]);
      open = value === undefined && (valued.test(name) || variadic.test(name)) ? name : undefined;
    } else if (open) {
      options.push([open, arg.passage.text]);
      if (!variadic.test(open)) open = undefined;
    } else operands.push(arg);
  }
  return argumentsOf(options, operands);
}

function argumentsOf(
  options: readonly (readonly [string, string | undefined])[],
  operands: readonly Value[],
): Arguments {
  const all = (...names: string[]) => options.flatMap(([name, value]) => (names.includes(name) ? (value ?? []) : []));
  return {
    operands,
    incomplete: operands.slice(0, -1).some(({ known }) => !known),
    has: (...names) => options.some(([name]) => names.includes(name)),
    all,
    last: (...names) => all(...names).at(-1),
  };
}

type AgentInvocation = Pick<
  AgentCall,
  "launch" | "continuesConversation" | "hosted" | "rejected" | "needsRepository"
> & {
  prompt?: Value;
  folder?: string;
};

function readCodex(args: readonly Value[], scope: Scope): AgentInvocation | undefined {
  const { place, options, operands, rejected } = readCodexCommand(args);
  const given = argumentsOf(options, operands);
  const hosted =
    given.has("--cloud") || (place === "codex" && operands.map(knownText).join(" ").startsWith("cloud exec"));
  if ((place === "codex" && !hosted) || given.has("--help", "--version")) return undefined;
  const resumes = place === "resume" || place === "fork";
  const setting = (key: string) =>
    given
      .all("--config")
      .findLast((pair) => pair.startsWith(`${key}=`))
      ?.slice(key.length + 1)
      .replace(/^["']|["']$/g, "");
  const unrestricted = given.has(BYPASS, "--approve-for-me");
  const sandbox = given.last("--sandbox") ?? setting("sandbox_mode");
  const network = setting("sandbox_workspace_write.network_access");
  const prompt = operands.slice(resumes && !given.has("--last") ? 1 : 0).at(-1);
  // A review needs no prompt, so the word itself stands in for one.
  const review = place === "review" ? args.find(({ passage }) => passage.text === place) : undefined;
  return {
    prompt: knownText(prompt) === "-" ? undefined : (prompt ?? review),
    rejected,
    needsRepository: !given.incomplete && !given.has("--skip-git-repo-check", BYPASS, "--remote"),
    folder: given.last("--cd"),
    continuesConversation: resumes,
    hosted,
    launch: {
      agent: "codex",
      agentHome: variableIn(scope, "CODEX_HOME"),
      model: given.last("--model") ?? setting("model"),
      effort: setting("model_reasoning_effort"),
      permissionMode: unrestricted
        ? "danger-full-access"
        : given.incomplete
          ? "unknown"
          : (sandbox ?? (given.has("--full-auto") ? "workspace-write" : undefined)),
      network: network === undefined ? undefined : network === "true",
      profile: given.last("--profile"),
      worktree: given.has("--worktree"),
    },
  };
}

const CLAUDE_VALUED =
  /^(-[nr]|--(advisor|agents?|autocompact|environment|exec|ref|teammate-mode|(append-)?(subagent-)?system-prompt(-file)?|debug-file|effort|fallback-model|(in|out)put-format|json-schema|max-budget-usd|max-turns|model|name|permission-mode|permission-prompts?(-tool)?|plugin-(dir|url)|resume|session-id|setting-sources|settings))$/;
const CLAUDE_VARIADIC = /^--(add-dir|(dis)?allowed(Tools|-tools)|mcp-config|tools|betas)$/;

function readClaude(args: readonly Value[], scope: Scope): AgentInvocation | undefined {
  const given = readArguments(args, CLAUDE_VALUED, CLAUDE_VARIADIC);
  const hosted = given.has("--cloud", "--remote", "--environment");
  const prints = given.has("-p", "--print");
  const background = args.find(({ passage }) => /^--(bg|background)$/.test(passage.text));
  // With --exec, the background job is a shell command and no session.
  if (!(prints || background || hosted) || given.has("--exec")) return undefined;
  const reason =
    "Claude 2.1.198 and later reject --bg together with --print, so no run starts. Keep one of them. The job's own version was not seen.";
  const tools = (...names: string[]) => given.all(...names).flatMap((list) => list.match(/[\w*-]+(\([^)]*\))?/g) ?? []);
  const allowed = ["--allowedTools", "--allowed-tools"];
  const extras = ["--plugin-dir", "--plugin-url", "--mcp-config", "--settings"].filter((name) => given.has(name));
  const undecided = given.incomplete || given.has("--settings", "--permission-prompt-tool");
  const [first] = given.operands;
  return {
    prompt: given.operands.find(({ passage }) => /\s|^\//.test(passage.text)) ?? first,
    continuesConversation: given.has("-c", "--continue", "-r", "--resume"),
    hosted,
    rejected: prints && background ? [{ argument: background, reason }] : [],
    launch: {
      agent: "claude",
      inBackground: !prints,
      availableTools: given.has("--tools") && !tools("--tools").includes("default") ? tools("--tools") : undefined,
      agentHome: variableIn(scope, "CLAUDE_CONFIG_DIR"),
      model: given.last("--model"),
      effort: given.last("--effort"),
      permissionMode: given.has("--dangerously-skip-permissions")
        ? "bypassPermissions"
        : (given.last("--permission-mode") ?? (undecided ? "unknown" : undefined)),
      allowedTools: given.has(...allowed) ? tools(...allowed) : undefined,
      deniedTools: tools("--disallowedTools", "--disallowed-tools"),
      extraFolders: given.all("--add-dir"),
      worktree: given.has("-w", "--worktree"),
      unseen: extras.length > 0 ? `${extras.join(" and ")} may add to them` : undefined,
      withoutLocalSkills: given.has("--bare", "--safe-mode", "--disable-slash-commands"),
    },
  };
}

const AGENTS = [
  { command: /(^|[\\/])codex(\.exe)?$|^@openai\/codex(@|$)/, read: readCodex },
  { command: /(^|[\\/])claude(\.exe)?$|^@anthropic-ai\/claude-code(@|$)/, read: readClaude },
];

export function agentCallOf(
  machine: Machine,
  program: Value,
  args: readonly Value[],
  enter: () => Scope,
): Omit<AgentCall, "earlierFindings"> | undefined {
  const launched = /(^|\/)(npx|bunx|node)$/.test(program.passage.text)
    ? args.findIndex(({ passage }) => !passage.text.startsWith("-"))
    : -1;
  const agent = AGENTS.find(({ command }) => command.test((args[launched] ?? program).passage.text));
  if (!agent) return undefined;
  const scope = enter();
  const invocation = agent.read(args.slice(launched + 1), scope);
  if (!invocation) return undefined;
  const { prompt, folder, launch } = invocation;
  const at = originOf(program.passage);
  const resolve = (path: string) => (path.includes(UNKNOWN) ? undefined : pathIn(machine, scope, path));
  // Beside an argument, standard input is data for the prompt, unless it is a file of more instructions.
  const input = !prompt || /\.(md|prompt)$/.test(scope.input?.file?.file ?? "") ? scope.input : undefined;
  return {
    ...invocation,
    program,
    scope,
    prompt: joinValues(
      [prompt, input].filter((part) => part !== undefined),
      at,
      "\n\n",
    ),
    launch: { ...launch, headless: true, extraFolders: launch.extraFolders?.flatMap((path) => resolve(path) ?? []) },
    destination: folder === undefined ? { folder: scope.folder, at: scope.folderAt } : { folder: resolve(folder), at },
  };
}
