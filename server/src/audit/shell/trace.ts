// Follows a job through wrappers and scripts to the agents that it starts. It runs nothing.
import { findProgram, readIfPossible } from "../files";
import { LIMITS } from "../limits";
import type { Machine } from "../machine";
import { originOf, type Passage, slice, verbatim } from "../reading/passage";
import type { SchedulerFinding } from "../task";
import { type AgentCall, agentCallOf } from "./agentCall";
import { isDash, missingInDash } from "./dash";
import { printedBy } from "./printing";
import { pathIn, type Scope, subshell, variableIn } from "./scope";
import { scriptFinding } from "./scriptFile";
import { type Command, parseShell, type Part, type Word } from "./syntax";
import { fileValue, joinValues, knownText, textValue, unknownAt, type Value } from "./value";
import { agentAmong, wrappedCommand } from "./wrappers";

const SHELL = /^(ba|z|da|k)?sh$/;
const SHELL_SCRIPT = /^#!.*\b(ba|z|da|k)?sh\b|^(?!#!)[^\0]*$/;
const ASSIGNMENT = /^([a-z_]\w*)=/i;
const KEYWORD = /^(if|then|elif|else|while|until|do|!|\{)$/;
const BLOCK_START = /^(if|while|until|for|case)$/;
const BLOCK_END = /^(fi|done|esac)$/;
const MENTIONS_AGENT = /\bcodex\W{1,6}exec\b|\bclaude\W{1,6}(-p|--print)\b/;

/** Scripts that call each other many times over would otherwise take for ever. */
const MAX_COMMANDS = 20_000;

export class Trace {
  readonly calls: AgentCall[] = [];
  /** What has gone wrong so far, which the agents that start later suffer from. */
  readonly findings: SchedulerFinding[] = [];
  /** Programs in other languages that seem to start an agent. */
  readonly opaquePrograms = new Set<string>();
  /** Files that the job makes for itself. */
  private readonly written = new Set<string>();
  private remaining = MAX_COMMANDS;

  constructor(private readonly machine: Machine) {}

  /** Returns what the last command prints, where that is known. */
  script(passage: Passage, scope: Scope): Value | undefined {
    return this.commands(parseShell(passage).commands, scope);
  }

  private commands(commands: readonly Command[], scope: Scope): Value | undefined {
    let printed: Value | undefined;
    let blocks = 0;
    for (const command of commands) {
      if (scope.depth > LIMITS.shellDepth || this.remaining-- <= 0) return undefined;
      const [first] = command.words.length > 0 ? command.words : [command.inputFile];
      if (!first) continue;
      const at = originOf(first.written);
      blocks += BLOCK_START.test(first.written.text) ? 1 : BLOCK_END.test(first.written.text) ? -1 : 0;
      const missing = scope.inDash && blocks === 0 ? missingInDash(command) : undefined;
      if (missing) {
        this.findings.push(missing);
        continue;
      }
      const words = command.words.slice(command.words.findIndex(({ written }) => !KEYWORD.test(written.text)));
      const input =
        (command.inputFile && this.fileValue(this.word(command.inputFile, scope), scope)) ??
        (command.inputText && this.word(command.inputText, scope)) ??
        (command.piped ? (printed ?? unknownAt(at)) : scope.input);
      const log = command.outputFile && pathIn(this.machine, scope, knownText(this.word(command.outputFile, scope)));
      if (log) this.written.add(log);
      const args = words.flatMap((word) => this.fields(word, scope));
      printed = args.length === 0 ? input : this.run(args, scope, { input, log: log ?? scope.log }, blocks > 0);
    }
    return printed;
  }

  /** An unquoted variable may hold several arguments. */
  private fields(word: Word, scope: Scope): Value[] {
    const value = this.word(word, scope);
    if (!value.known || !/^\$\{?\w+\}?$/.test(word.written.text)) return [value];
    const pieces = [...value.passage.text.matchAll(/\S+/g)];
    return pieces.map(({ 0: text, index }) => ({
      passage: slice(value.passage, index, index + text.length),
      known: true,
    }));
  }

  private word({ written, parts }: Word, scope: Scope): Value {
    const at = originOf(written);
    const values = parts.map((part) => this.part(part, scope));
    const length = values.reduce((sum, { passage }) => sum + passage.text.length, 0);
    if (length > LIMITS.textBytes) return unknownAt(at);
    return { ...joinValues(values, at), literal: parts.every(({ kind }) => kind === "text") ? at : undefined };
  }

  private part(part: Part, scope: Scope): Value {
    if (part.kind === "text") return { passage: part.written, known: true };
    const at = originOf(part.written);
    if (part.kind === "opaque") return unknownAt(at);
    if (part.kind === "variable")
      return (
        scope.variables.get(part.name) ??
        (part.fallback && !scope.uncertain ? this.word(part.fallback, scope) : unknownAt(at))
      );
    return this.commands(part.commands, subshell(scope, { input: undefined })) ?? unknownAt(at);
  }

  private fileValue(name: Value, scope: Scope): Value {
    const path = pathIn(this.machine, scope, knownText(name));
    const at = originOf(name.passage);
    return path !== undefined && this.written.has(path) ? unknownAt(at) : fileValue(this.machine, path, at);
  }

  private assign(value: Value, scope: Scope, conditional: boolean): void {
    const [prefix = "", name = ""] = ASSIGNMENT.exec(value.passage.text) ?? [];
    const passage = slice(value.passage, prefix.length);
    const origin = originOf(passage);
    const file = passage.text === origin.source.text ? origin.source : undefined;
    // Which of two branches runs is not known, so neither value is.
    const contested = conditional && scope.variables.has(name);
    scope.variables.set(name, contested ? unknownAt(origin) : { ...value, passage, file, literal: undefined });
  }

  /** Runs, on paper, one command with its arguments. */
  run(
    args: readonly Value[],
    scope: Scope,
    streams: Pick<Scope, "input" | "log">,
    conditional = false,
  ): Value | undefined {
    const settings = args.findIndex(({ passage }) => !ASSIGNMENT.test(passage.text));
    const [program, ...rest] = settings < 0 ? [] : args.slice(settings);
    const inner = () => {
      const own = subshell(scope, streams);
      for (const setting of args.slice(0, settings)) this.assign(setting, own, false);
      return own;
    };
    if (!program || /^(export|local|readonly|declare)$/.test(program.passage.text)) {
      for (const arg of args) if (ASSIGNMENT.test(arg.passage.text)) this.assign(arg, scope, conditional);
      return undefined;
    }
    if (scope.depth > LIMITS.shellDepth) return undefined;
    const name = this.machine.path.basename(program.passage.text);
    const at = originOf(program.passage);
    const operands = rest.filter(({ passage }) => !passage.text.startsWith("-"));
    if (name === "cd" || name === "pushd") {
      const target = operands[0] ?? scope.variables.get("HOME");
      scope.folder = pathIn(this.machine, scope, knownText(target));
      scope.folderAt = operands[0] ? originOf(operands[0].passage) : at;
      return undefined;
    }
    if (name === "." || name === "source" || name === "eval") {
      scope.uncertain = true;
      return name === "eval" ? this.script(joinValues(rest, at, " ").passage, inner()) : undefined;
    }
    const wrapped = wrappedCommand(name, rest);
    if (wrapped?.[0]?.passage.text === "-c") return this.shell(wrapped, inner());
    if (wrapped?.length) return this.run(wrapped, inner(), streams);
    if (SHELL.test(name)) return this.shell(rest, { ...inner(), inDash: isDash(this.machine, program.passage.text) });
    const printed = printedBy(this.machine, program, operands, { ...scope, ...streams }, (file) =>
      this.fileValue(file, scope),
    );
    if (printed) return printed;
    const call = agentCallOf(this.machine, program, rest, inner);
    const handedOn = call ? undefined : agentAmong(name, rest);
    if (call) this.calls.push({ ...call, earlierFindings: [...this.findings] });
    else if (handedOn) this.run(handedOn, { ...inner(), uncertain: true }, streams);
    else if (/^(python[\d.]*|node|ruby|perl|bun)$/.test(name) && operands[0])
      this.follow(operands[0], [], inner, "interpreter");
    else this.follow(program, rest, inner, "system");
    return undefined;
  }

  private shell(args: readonly Value[], scope: Scope): Value | undefined {
    const index = args.findIndex(({ passage }) => !/^[-+]|^pipefail$/.test(passage.text));
    const options = args.slice(0, index).map(({ passage }) => passage.text);
    const [operand, ...rest] = index < 0 ? [] : args.slice(index);
    if (options.some((option) => /^(-[a-z]*[li][a-z]*|--login)$/.test(option))) scope.uncertain = true;
    if (operand && options.some((option) => /^-[a-z]*c[a-z]*$/.test(option)))
      return this.script(operand.passage, scope);
    if (operand) this.follow(operand, rest, () => scope, "shell");
    return undefined;
  }

  private follow(
    program: Value,
    args: readonly Value[],
    enter: () => Scope,
    reader: "system" | "shell" | "interpreter",
  ): void {
    const byShell = reader === "shell";
    const name = knownText(program);
    if (!name) return;
    const scope = enter();
    const path =
      byShell || name.includes("/")
        ? pathIn(this.machine, scope, name)
        : findProgram(this.machine, name, variableIn(scope, "PATH") ?? "");
    const source = path === undefined ? undefined : readIfPossible(this.machine, path);
    if (!source || source.text.includes("\0")) return;
    if (!byShell && !SHELL_SCRIPT.test(source.text)) {
      if (MENTIONS_AGENT.test(source.text)) this.opaquePrograms.add(source.file);
      return;
    }
    const self = textValue(source.file, originOf(program.passage));
    for (let position = 1; position <= 9; position++) scope.variables.delete(`${position}`);
    [self, ...args].forEach((value, position) => scope.variables.set(`${position}`, value));
    scope.variables.set("BASH_SOURCE", self);
    const uncertain = scope.uncertain || /^#!.*(\s-l\b|--login|zsh)/.test(source.text);
    const interpreter = byShell ? undefined : /^#!\s*(?:\S*\/env\s+(?:-S\s+)?)?(\S+)/.exec(source.text)?.[1];
    const inDash = interpreter === undefined ? scope.inDash : isDash(this.machine, interpreter);
    const startedAt = reader === "system" ? originOf(program.passage) : undefined;
    const finding = reader === "interpreter" ? undefined : scriptFinding(this.machine, source, startedAt);
    if (finding) this.findings.push(finding);
    this.script(verbatim(source), { ...scope, uncertain, inDash, script: source.file });
    // The fault of a script's file stops only the agents that the script itself starts.
    if (finding) this.findings.splice(this.findings.indexOf(finding), 1);
  }
}
