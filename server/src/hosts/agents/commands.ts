// Which commands an agent may run. Agents judge each part of `a && b` by itself, and so does this.
import { unique } from "../../base/collections";
import { isInFolder } from "./turns";

export const GIT_READING = ["status", "diff", "log", "show", "blame", "ls-files", "rev-parse"].map(
  (name) => `git ${name}`,
);

/** The one option by which those write a file. */
export const GIT_WRITING_OPTION = "--output";

const SIMPLE_COMMAND = /(?:'[^']*'|"(?:\\.|[^"\\])*"|\\.|\$\([^)]*\)|[<>]&|[^;&|\n])+/g;
/** Words in which a shell finds nothing to run, and no file to write. */
const PLAIN_WORDS = /^(?: +(?:2>&1|(?:[\p{L}\p{N}_@%+=:,./*^~-]|'[^']*'|"[^"$`\\]*")+))*$/u;

const partsOf = (command: string): string[] =>
  (command.match(SIMPLE_COMMAND) ?? []).map((part) => part.trim()).filter((part) => part !== "");

const withoutRedirections = (part: string): string => part.replace(/(?: +\d?>[>&]? *[^\s'"]+)+$/, "");

/** Each command and each of its parts, also as agents compare them: without the place where the output goes. */
export function prefixesOf(commands: readonly string[]): string[] {
  const parts = commands.flatMap(partsOf);
  const prefixes = [...commands.map((command) => command.trim()), ...parts, ...parts.map(withoutRedirections)];
  return unique(prefixes).filter((prefix) => prefix !== "");
}

/** For an agent that asks. */
export function mayRun(command: string, allowed: readonly string[], folder: string): boolean {
  const prefixes = prefixesOf(allowed);
  const mayRunPart = (part: string): boolean => {
    const beginsWith = (prefix: string) => part.startsWith(prefix) && PLAIN_WORDS.test(part.slice(prefix.length));
    const unquoted = part.replace(/["']/g, "");
    if (prefixes.some(beginsWith)) return true;
    if (GIT_READING.some(beginsWith)) return !unquoted.includes(GIT_WRITING_OPTION);
    return beginsWith("cd") && /^cd +[^\s~-]/.test(unquoted) && isInFolder(folder, unquoted.slice(2).trim());
  };
  const parts = partsOf(command);
  return prefixes.includes(command.trim()) || (parts.length > 0 && parts.every(mayRunPart));
}
