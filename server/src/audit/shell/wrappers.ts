import type { Value } from "./value";

/** Commands that run the rest of their arguments: the options that take a value, and the operands that come first. */
const WRAPPERS = new Map<string, { readonly valued?: RegExp; readonly operands?: number }>([
  ["exec", {}],
  ["command", {}],
  ["time", {}],
  ["nohup", {}],
  ["setsid", {}],
  ["chronic", {}],
  ["stdbuf", {}],
  ["run-one", {}],
  ["env", { valued: /^-u$/ }],
  ["nice", { valued: /^-n$/ }],
  ["ionice", { valued: /^-[cn]$/ }],
  ["caffeinate", { valued: /^-[tw]$/ }],
  ["systemd-cat", { valued: /^-[tp]$/ }],
  ["timeout", { valued: /^(-[sk]|--signal|--kill-after)$/, operands: 1 }],
  ["gtimeout", { valued: /^(-[sk]|--signal|--kill-after)$/, operands: 1 }],
  ["flock", { valued: /^(-[wE]|--timeout|--wait)$/, operands: 1 }],
]);

/** The command that a wrapper such as `timeout 600` runs. Undefined if `name` is no wrapper. */
export function wrappedCommand(name: string, args: readonly Value[]): Value[] | undefined {
  const wrapper = WRAPPERS.get(name);
  if (!wrapper) return undefined;
  let index = 0;
  for (let option; (option = args[index]?.passage.text)?.startsWith("-");) {
    if (name === "command" && /^-[vV]$/.test(option)) return [];
    index += wrapper.valued?.test(option) ? 2 : 1;
  }
  return args.slice(index + (wrapper.operands ?? 0));
}

/** Commands that only speak of another, or run it on another machine. */
const NO_WRAPPER = /^(log\w*|logger|[pe]?grep|pkill|killall|ssh|docker|podman|kubectl|notify-send|for)$/;

/** The agent's command among the arguments of a wrapper that is not listed, such as a script's own `retry`. */
export function agentAmong(name: string, args: readonly Value[]): Value[] | undefined {
  const index = args.findIndex(({ passage }) => /^(\S*\/)?(codex|claude)$/.test(passage.text));
  const isOptionValue = /^--[\w-]+$/.test(args[index - 1]?.passage.text ?? "");
  return index < 0 || isOptionValue || index === args.length - 1 || NO_WRAPPER.test(name)
    ? undefined
    : args.slice(index);
}
