import { isScalar, parseDocument } from "yaml";

export interface Yaml {
  /** Every scalar is text, as written. */
  readonly fields: unknown;
  /** Why it does not parse. */
  readonly fault?: string;
}

/** Agents forgive a repeated key unless it is one that they read. */
const isRepeatedField = (a: unknown, b: unknown): boolean =>
  isScalar(a) && isScalar(b) && a.value === b.value && (a.value === "name" || a.value === "description");

/** YAML forbids these characters, but the library lets them pass. */
const CONTROL_CHARACTER = /(?![\t\n\r\u0085])\p{Cc}/u;

/** The YAML of a skill. */
export function parseYaml(text: string): Yaml {
  if (CONTROL_CHARACTER.test(text)) return { fields: undefined, fault: "it has a control character" };
  const options = { schema: "failsafe", uniqueKeys: isRepeatedField, prettyErrors: false, logLevel: "error" } as const;
  try {
    const document = parseDocument(text, options);
    const [error] = document.errors;
    return error ? { fields: undefined, fault: error.message } : { fields: document.toJS() };
  } catch (error) {
    // An alias without an anchor is only found when the values are built.
    return { fields: undefined, fault: (error as Error).message };
  }
}
