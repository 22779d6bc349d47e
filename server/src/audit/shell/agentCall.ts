import type { Machine } from "../machine";
import { originOf } from "../reading/passage";
import type { Destination, Launch, SchedulerFinding } from "../task";
import { readClaudeCommand } from "./claudeCommand";
import { BYPASS, readCodexCommand } from "./codexCommand";
import { argumentsOf, type RejectedArgument } from "./commandLine";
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

type AgentInvocation = Pick<
  AgentCall,
  "launch" | "continuesConversation" | "hosted" | "rejected" | "needsRepository"
> & {
  prompt?: Value;
  folder?: string;
};

function readCodex(args: readonly Value[], scope: Scope): AgentInvocation | undefined {
  const { place, options, operands, rejected } = readCodexCommand(args);
  const given = argumentsOf({ options, operands });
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

function readClaude(args: readonly Value[], scope: Scope): AgentInvocation | undefined {
  const { options, operands, rejected } = readClaudeCommand(args, scope.input !== undefined);
  const given = argumentsOf({ options, operands });
  const hosted = given.has("--cloud", "--environment");
  // With --exec, the background job is a shell command and no session.
  if (!(hosted || given.has("--print", "--bg")) || given.has("--exec", "--help", "--version")) return undefined;
  const tools = (name: string) => given.all(name).flatMap((list) => list.match(/[\w*-]+(\([^)]*\))?/g) ?? []);
  const restricted = given.has("--restricted");
  const withheld = restricted ? ["Bash", "WebFetch"].filter((tool) => !tools("--tools").includes(tool)) : [];
  const extras = ["--plugin-dir", "--plugin-url", "--mcp-config", "--settings"].filter((name) => given.has(name));
  const undecided = given.incomplete || given.has("--settings", "--permission-prompt-tool");
  const sources = given.last("--setting-sources");
  return {
    // Claude takes the first, but that may be the value of an option which is not known here.
    prompt: operands.find(({ passage }) => /\s|^\//.test(passage.text)) ?? operands[0],
    continuesConversation: given.has("--continue", "--resume"),
    hosted,
    rejected,
    launch: {
      agent: "claude",
      inBackground: !given.has("--print"),
      availableTools: given.has("--tools") && !tools("--tools").includes("default") ? tools("--tools") : undefined,
      agentHome: variableIn(scope, "CLAUDE_CONFIG_DIR"),
      model: given.last("--model"),
      effort: given.last("--effort"),
      permissionMode: given.has("--dangerously-skip-permissions")
        ? "bypassPermissions"
        : (given.last("--permission-mode") ?? (undecided ? "unknown" : undefined)),
      allowedTools: given.has("--allowedTools") ? tools("--allowedTools") : undefined,
      deniedTools: [...tools("--disallowedTools"), ...withheld],
      extraFolders: given.has("--safe-mode", "--disable-slash-commands") ? [] : given.all("--add-dir"),
      settingSources: restricted ? [] : sources?.includes(UNKNOWN) ? undefined : sources?.split(/\s*,\s*/),
      worktree: given.has("--worktree"),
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
