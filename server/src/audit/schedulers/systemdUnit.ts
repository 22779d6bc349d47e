import { groupBy } from "../../base/collections";
import { children, configuredFolder, readIfPossible } from "../files";
import type { Machine, Source } from "../machine";
import { linesOf, type Passage, rewrite, slice, verbatim } from "../reading/passage";
import { UNKNOWN } from "../shell/value";

export interface Setting {
  readonly key: string;
  readonly written: Passage;
  /** With its `%` specifiers filled in. */
  readonly value: Passage;
}

/** A unit file with its drop-ins. */
export interface Unit {
  readonly sources: readonly [Source, ...Source[]];
  /** Its description and the settings of its own section, such as `[Timer]`, in the order that systemd reads them. */
  readonly settings: readonly Setting[];
  /** Those in any other place, which systemd passes over. */
  readonly straySettings: readonly Setting[];
  /** The settings of a key that are in force. An empty value clears those before it. */
  current(key: string): Setting[];
  all(key: string): Passage[];
}

export function unitFolders(machine: Machine): string[] {
  const { env, path } = machine;
  const own = [
    configuredFolder(machine, env.XDG_CONFIG_HOME, ".config"),
    configuredFolder(machine, env.XDG_DATA_HOME, ".local", "share"),
  ];
  return [...own, "/etc"].map((folder) => path.join(folder, "systemd", "user"));
}

/** `backup@home.timer` is an instance of the template `backup@.timer`. */
export function readUnit(machine: Machine, name: string): Unit | undefined {
  const instance = /@(.*)\./.exec(name)?.[1] ?? "";
  const paths = [...new Set([name, name.replace(/@.*\./, "@.")])].flatMap((file) =>
    unitFolders(machine).map((folder) => machine.path.join(folder, file)),
  );
  const [main] = paths.flatMap((path) => readIfPossible(machine, path) ?? []);
  if (!main) return undefined;
  // Drop-ins apply in the order of their names, and the first folder that has a name hides it in the others.
  const byName = groupBy(
    paths.flatMap((path) => children(machine, `${path}.d`)).filter((path) => path.endsWith(".conf")),
    (path) => machine.path.basename(path),
  );
  const dropIns = [...byName.keys()]
    .sort()
    .flatMap((file) => readIfPossible(machine, byName.get(file)?.[0] ?? "") ?? []);
  const specifiers = new Map([
    ["%", "%"],
    ["h", machine.home],
    ["i", instance],
    ["I", instance.replaceAll("-", "/")],
    ["n", name],
    ["N", name.replace(/\.\w+$/, "")],
    ["p", name.replace(/(@.*)?\.\w+$/, "")],
  ]);
  const ownSection = name.endsWith(".timer") ? "Timer" : "Service";
  const [settings, straySettings]: [Setting[], Setting[]] = [[], []];
  for (const source of [main, ...dropIns]) {
    let section: string | undefined;
    for (const line of logicalLines(source)) {
      section = /^\s*\[(.*)\]\s*$/.exec(line.text)?.[1] ?? section;
      const [prefix, key = ""] = /^\s*(\w+)\s*=\s*/.exec(line.text) ?? [];
      if (prefix === undefined) continue;
      const written = slice(line, prefix.length, Math.max(prefix.length, line.text.trimEnd().length));
      const value = rewrite(written, /%([a-z%])/gi, ([, letter = ""]) => specifiers.get(letter) ?? UNKNOWN);
      (section === (key === "Description" ? "Unit" : ownSection) ? settings : straySettings).push({
        key,
        written,
        value,
      });
    }
  }
  const current = (key: string) => {
    const own = settings.filter((setting) => setting.key === key);
    return own.slice(own.findLastIndex(({ value }) => value.text === "") + 1);
  };
  const all = (key: string) => current(key).map(({ value }) => value);
  return { sources: [main, ...dropIns], settings, straySettings, current, all };
}

/** Without comments, and with each line that ends in a backslash joined to the next. */
function logicalLines(source: Source): Passage[] {
  const uncommented = rewrite(verbatim(source), /^[ \t]*[#;].*\r?\n?|(\r\n?)/gm, ([, ending]) => (ending ? "\n" : ""));
  return linesOf(rewrite(uncommented, /\\\n/g, () => " "));
}

export const WORD = /(?:"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|\\.|\S)+/g;

const ESCAPES = new Map([
  ["n", "\n"],
  ["t", "\t"],
  ["s", " "],
]);

/** A value split as systemd splits it: quotes and C escapes, but no shell. */
export function wordsOf(value: Passage): Passage[] {
  return [...value.text.matchAll(WORD)].map(({ 0: word, index }) => {
    let quote = "";
    return rewrite(slice(value, index, index + word.length), /\\(.)|["']/g, ([mark, escaped]) => {
      if (escaped) return ESCAPES.get(escaped) ?? (/["'\\]/.test(escaped) ? escaped : mark);
      if (quote && quote !== mark) return mark;
      quote = quote ? "" : mark;
      return "";
    });
  });
}
