// js-yaml, since an audit reads every installed skill, and the `yaml` package that plans need takes over twice as long.
import { FAILSAFE_SCHEMA, loadAll, mapTag, seqTag, strTag, YAMLException } from "js-yaml";

/** Agents forgive what they do not read: a repeated key, or a `{{template}}`, which is a mapping as a key. */
const fieldsTag: typeof mapTag = {
  ...mapTag,
  has: (fields, key) => (key === "name" || key === "description") && mapTag.has(fields, key),
  addPair: (fields, key, value) => (typeof key === "string" ? mapTag.addPair(fields, key, value) : ""),
};

/** They ignore every `!tag` too. */
const schema = FAILSAFE_SCHEMA.withTags(
  fieldsTag,
  [strTag, seqTag, fieldsTag].map((tag) => ({ ...tag, tagName: "", matchByTagPrefix: true })),
);

export interface Yaml {
  /** Every scalar is text, as written. */
  readonly fields: unknown;
  /** Why it does not parse. */
  readonly fault?: string;
}

/** The YAML of a skill. */
export function parseYaml(text: string): Yaml {
  try {
    return { fields: loadAll(text, { schema })[0] };
  } catch (error) {
    return { fields: undefined, fault: error instanceof YAMLException ? error.reason : String(error) };
  }
}
