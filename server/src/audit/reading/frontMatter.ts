import { parseYaml, type Yaml } from "./yaml";

export interface FrontMatter extends Yaml {
  readonly bodyStart: number;
}

const BLOCK = /^[ \t]*---[ \t]*\r?\n(.*?)(?<=\n)[ \t]*---[ \t]*(?:\r?\n|$)/s;

/** A one-line value that agents take as prose although YAML would not: `Use when: …`, `[a] [b]`, a backtick. */
const PROSE_VALUE = /^( *[\w-]+: +)((?!["'|>])(?:[^\r\n]*:(?=\s)|[`@]|\[[^\r\n]*\] )[^\r\n]*)/gm;

export const bodyStartOf = (text: string): number => BLOCK.exec(text)?.[0].length ?? 0;

/** A quoted or bracketed value whose further lines lack the indentation that YAML asks for, and agents do not. */
const LOOSE_VALUE = /^[\w-]+: +(?:"(?:[^"\\]|\\.)*"|'[^']*'|\[[^[\]]*\])/gms;

export function frontMatterOf(text: string): FrontMatter | undefined {
  const [block, yaml = ""] = BLOCK.exec(text) ?? [];
  if (block === undefined) return undefined;
  const strict = parseYaml(yaml);
  const lenient = () =>
    yaml
      .replace(/([:,[]) *\t[ \t]*/g, "$1 ")
      .replace(LOOSE_VALUE, (value) => value.replaceAll("\n", "\n "))
      .replace(PROSE_VALUE, (_, key: string, value: string) => key + JSON.stringify(value));
  return { ...(strict.fault ? parseYaml(lenient()) : strict), bodyStart: block.length };
}
