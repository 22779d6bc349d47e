import { isScalar, parse, type ParsedNode } from "yaml";

export interface FrontMatter {
  /** Every scalar is text, as written. */
  readonly fields: unknown;
  /** Why the YAML does not parse. */
  readonly fault?: string;
  readonly bodyStart: number;
}

const BLOCK = /^[ \t]*---[ \t]*\r?\n(.*?)(?<=\n)[ \t]*---[ \t]*(?:\r?\n|$)/s;

/** A one-line value that agents take as prose although YAML would not: `Use when: …`, `[a] [b]`, a backtick. */
const PROSE_VALUE = /^( *[\w-]+: +)((?!["'|>])(?:[^\r\n]*:(?=\s)|[`@]|\[[^\r\n]*\] )[^\r\n]*)/gm;

export const bodyStartOf = (text: string): number => BLOCK.exec(text)?.[0].length ?? 0;

/** A quoted or bracketed value whose further lines lack the indentation that YAML asks for, and agents do not. */
const LOOSE_VALUE = /^[\w-]+: +(?:"(?:[^"\\]|\\.)*"|'[^']*'|\[[^[\]]*\])/gms;

/** Only the keys that an agent reads may not repeat. */
const uniqueKeys = (a: ParsedNode, b: ParsedNode): boolean =>
  isScalar(a) && isScalar(b) && a.value === b.value && (a.value === "name" || a.value === "description");

function parseFields(yaml: string): Omit<FrontMatter, "bodyStart"> {
  try {
    return { fields: parse(yaml, { schema: "failsafe", prettyErrors: false, logLevel: "error", uniqueKeys }) };
  } catch (error) {
    return { fields: undefined, fault: (error as Error).message };
  }
}

export function frontMatterOf(text: string): FrontMatter | undefined {
  const [block, yaml = ""] = BLOCK.exec(text) ?? [];
  if (block === undefined) return undefined;
  const strict = parseFields(yaml);
  const lenient = () =>
    yaml
      .replace(LOOSE_VALUE, (value) => value.replaceAll("\n", "\n "))
      .replace(PROSE_VALUE, (_, key: string, value: string) => key + JSON.stringify(value));
  return { ...(strict.fault ? parseFields(lenient()) : strict), bodyStart: block.length };
}
