// A service's commands, and the settings for which systemd refuses to load it.
import { quote } from "../../base/text/words";
import { type Origin, originOf, type Passage, rewrite, slice, startOf } from "../reading/passage";
import { UNKNOWN } from "../shell/value";
import type { SchedulerFinding } from "../task";
import { type Setting, type Unit, WORD, wordsOf } from "./systemdUnit";

const COMMAND_KEY = /^Exec(Condition|Start(Pre|Post)?|Reload|Stop(Post)?)$/;
const PREFIXES = /^[-@+!:]*/;

/** A letter or digit after `%` that systemd gives no meaning. Any other character leaves the `%` as it is. */
const SPECIFIER = /%(?:([\dekxzFKOQXZ])|.)/g;

/** The words of each command in a setting, where a lone `;` separates two. The program has lost its prefixes. */
export function commandsOf({ value }: Setting): Passage[][] {
  const ends = [...value.text.matchAll(WORD)].filter(([word]) => word === ";").map(({ index }) => index);
  return [...ends, value.text.length].flatMap((end, position) => {
    const [program, ...args] = wordsOf(slice(value, (ends[position - 1] ?? -1) + 1, end));
    if (!program) return [];
    // After `@`, the next word is only the name that the program sees itself under.
    const renamed = PREFIXES.exec(program.text)?.[0].includes("@");
    return [[rewrite(program, /^[-@+!:]+/g, () => ""), ...args.slice(renamed ? 1 : 0)]];
  });
}

interface Rejection {
  readonly at: Origin;
  /** The fact and the remedy. */
  readonly reason: string;
}

function unknownSpecifier({ written }: Setting): Rejection | undefined {
  const match = [...written.text.matchAll(SPECIFIER)].find(([, unknown]) => unknown);
  return (
    match && {
      at: originOf(written, { start: match.index, end: match.index + 2 }),
      reason: `systemd takes ${match[0]} for a specifier, and has none of that name. Write %${match[0]}.`,
    }
  );
}

function rejectedCommand(setting: Setting): Rejection | undefined {
  const { value } = setting;
  if (/["']/.test(value.text.replace(/\\.|"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'/g, "")))
    return { at: originOf(value), reason: "A quote is never closed. Close it, or put a backslash before it." };
  const program = commandsOf(setting)
    .flatMap((words) => words.slice(0, 1))
    .find(({ text }) => text.includes("/") && !text.startsWith("/") && !text.startsWith(UNKNOWN));
  const reason = `${quote(program?.text ?? "")} is neither a bare name nor a full path. Start it with / or with %h/ for your home folder.`;
  return program && { at: originOf(program), reason };
}

function rejectedFolder({ value }: Setting): Rejection | undefined {
  const isFull = value.text.startsWith("/") || value.text.startsWith(UNKNOWN);
  if (value.text === "~" || value.text === "" || (isFull && !/\/\.\.(\/|$)/.test(value.text))) return undefined;
  const reason = `WorkingDirectory must be a full path without quotes or "..", and ~ counts only alone. Write %h for your home folder.`;
  return { at: originOf(value), reason };
}

function rejectionOf(setting: Setting): Rejection | undefined {
  const unprefixed = { ...setting, value: rewrite(setting.value, /^-/g, () => "") };
  if (setting.key === "WorkingDirectory") return unknownSpecifier(setting) ?? rejectedFolder(unprefixed);
  return COMMAND_KEY.test(setting.key) ? (unknownSpecifier(setting) ?? rejectedCommand(setting)) : undefined;
}

/** With a leading `-`, systemd passes over a setting that it cannot read. */
const isOptional = ({ value }: Setting): boolean => PREFIXES.exec(value.text)?.[0].includes("-") ?? false;

export const isPassedOver = (setting: Setting): boolean => isOptional(setting) && rejectionOf(setting) !== undefined;

function rejectedWhole(service: Unit): Rejection | undefined {
  const starts = service.current("ExecStart");
  const commands = starts.filter((setting) => !isPassedOver(setting)).flatMap(commandsOf);
  const [, second] = commands;
  const isOneShot = service.all("Type").at(-1)?.text === "oneshot";
  const restart = service.all("Restart").at(-1);
  if (commands.length === 0)
    return (
      (starts[0] && rejectionOf(starts[0])) ?? {
        at: startOf(service.sources[0]),
        reason: "It has no ExecStart under [Service]. Put the command in that section.",
      }
    );
  if (second?.[0] && !isOneShot)
    return { at: originOf(second[0]), reason: "Only Type=oneshot allows a second ExecStart command. Set that type." };
  return isOneShot && restart && /^(always|on-success)$/.test(restart.text)
    ? { at: originOf(restart), reason: `Type=oneshot does not allow Restart=${restart.text}. Remove that line.` }
    : undefined;
}

export function serviceFindings(service: Unit): SchedulerFinding[] {
  const rejections = (settings: readonly Setting[]) => settings.flatMap((setting) => rejectionOf(setting) ?? []);
  const fatal = rejections(service.settings.filter((setting) => !isOptional(setting)))[0] ?? rejectedWhole(service);
  if (fatal)
    return [
      {
        code: "task_unreadable",
        at: fatal.at,
        message: `systemd refuses this service, so no run starts. ${fatal.reason}`,
      },
    ];
  return rejections(service.settings).map(({ at, reason }) => ({
    code: "task_unreadable",
    severity: "warning",
    at,
    message: `systemd passes over this line, so the task runs without it. ${reason}`,
  }));
}
