import { children, configuredFolder, readIfPossible } from "../files";
import type { Machine, Source } from "../machine";
import { linesOf, type Passage, rewrite, slice, verbatim } from "../reading/passage";
import { UNKNOWN } from "../shell/value";

/** A unit file with its drop-ins. */
export interface Unit {
  readonly sources: readonly [Source, ...Source[]];
  /** Every value of a key, with `%` specifiers filled in. An empty value clears those before it. */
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
  const dropIns = paths
    .flatMap((path) => children(machine, `${path}.d`))
    .flatMap((path) => (path.endsWith(".conf") ? (readIfPossible(machine, path) ?? []) : []));
  const specifiers = new Map([
    ["%", "%"],
    ["h", machine.home],
    ["i", instance],
    ["I", instance],
    ["n", name],
  ]);
  const values = new Map<string, Passage[]>();
  for (const source of [main, ...dropIns]) {
    const uncommented = rewrite(verbatim(source), /^[ \t]*[#;].*\r?\n?|(\r\n?)/gm, ([, ending]) =>
      ending ? "\n" : "",
    );
    for (const line of linesOf(rewrite(uncommented, /\\\n/g, () => " "))) {
      const [prefix, key = ""] = /^\s*(\w+)\s*=\s*/.exec(line.text) ?? [];
      if (prefix === undefined) continue;
      const written = slice(line, prefix.length, Math.max(prefix.length, line.text.trimEnd().length));
      const value = rewrite(written, /%([a-z%])/gi, ([, letter = ""]) => specifiers.get(letter) ?? UNKNOWN);
      values.set(key, value.text === "" ? [] : [...(values.get(key) ?? []), value]);
    }
  }
  return { sources: [main, ...dropIns], all: (key) => values.get(key) ?? [] };
}

const ESCAPES = new Map([
  ["n", "\n"],
  ["t", "\t"],
  ["s", " "],
]);

/** A value split as systemd splits it: quotes and C escapes, but no shell. */
export function wordsOf(value: Passage): Passage[] {
  return [...value.text.matchAll(/(?:"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|\\.|\S)+/g)].map(({ 0: word, index }) => {
    let quote = "";
    return rewrite(slice(value, index, index + word.length), /\\(.)|["']/g, ([mark, escaped]) => {
      if (escaped) return ESCAPES.get(escaped) ?? (/["'\\]/.test(escaped) ? escaped : mark);
      if (quote && quote !== mark) return mark;
      quote = quote ? "" : mark;
      return "";
    });
  });
}
