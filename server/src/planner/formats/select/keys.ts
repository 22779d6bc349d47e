import { nearest } from "../../../base/text/nearest";
import type { Span, Token } from "../../../base/text/span";

/** What each key's value is made of, in the order in which fixes write the keys. */
export const keyKinds = {
  id: "word",
  title: "text",
  description: "text",
  workstream: "text",
  role: "word",
  parallelism_impact: "text",
  agent: "word",
  scope: "paths",
  location: "paths",
  validation: "commands",
  depends_on: "ids",
  related_to: "ids",
  subtasks: "tasks",
} as const;

export type Key = keyof typeof keyKinds;
export type ListKind = "paths" | "commands" | "ids";
export type ListKey = { [K in Key]: (typeof keyKinds)[K] extends ListKind ? K : never }[Key];

export const keys = Object.keys(keyKinds) as Key[];
export const roles = ["contract", "implementation", "integration", "checkpoint"];
export const agents = ["worker", "orchestrator"];

const listKeys = new Set(keys.filter((key) => ["paths", "commands", "ids"].includes(keyKinds[key])));
const keysBySpelling = new Map<string, Key>(keys.map((key) => [key, key]));

export const isListKey = (key: Key): key is ListKey => listKeys.has(key);

const synonyms = new Map(
  Object.entries({
    depends_on: "dependson dep deps depends depend_on dependency dependencies blocked_by blockedby prerequisites",
    scope: "scopes file files path paths touches locks",
    related_to: "related relates_to",
    validation: "validate verify verification",
    subtasks: "children sub_tasks",
    id: "task_id",
    description: "desc",
  }).flatMap(([key, words]) => words.split(" ").map((word) => [word, key as Key])),
);

/** Everyday words too, so they stand for a key only before a value that is no sentence. */
const looseSynonyms = new Map<string, Key>([
  ["after", "depends_on"],
  ["needs", "depends_on"],
  ["requires", "depends_on"],
]);

/** Real words that happen to be a letter or two away from a key. */
const ordinaryWords =
  /^(rule|roll|score|slope|cope|agenda|tile|titles|idea|locations?_of|allocation|relocation|duration|violation|valuation|invalidation|subtask_\w+|decryption|prescription|subscription)$/;

/** The `name:` at the start of a line. It need not be a key. */
export interface Label {
  readonly name: Span;
  /** The name in the form of a key: lower case, with `_` between words. */
  readonly spelling: string;
  readonly key: Key | undefined;
  /** The decoration around the name, the colon included: `**` and `:**`. */
  readonly before: string;
  readonly after: string;
  /** The rest of the line. */
  readonly value: Token;
}

const LABEL = /^([*_`]{0,3})([a-z](?:[a-z \\_-]{0,28}[a-z])?)([*_`]{0,3})\s{0,8}[:：]/i;

export function labelOf(text: Token): Label | undefined {
  const match = LABEL.exec(text.value);
  if (!match) return undefined;
  const { 0: head, 1: before = "", 2: name = "", 3: closedBeforeColon } = match;
  const closer = closedBeforeColon || !before ? "" : before.split("").reverse().join("");
  let rest = text.value.slice(head.length);
  let start = text.start + head.length;
  if (rest.startsWith(closer)) {
    rest = rest.slice(closer.length);
    start += closer.length;
  } else if (rest.endsWith(closer)) rest = rest.slice(0, -closer.length);

  start += rest.length - rest.trimStart().length;
  const value = rest.trim();
  const spelling = keysBySpelling.get(name) ?? name.toLowerCase().replace(/[ \\_-]+/g, "_");
  const nameStart = text.start + before.length;
  return {
    name: { start: nameStart, end: nameStart + name.length },
    spelling,
    key: keysBySpelling.get(spelling),
    before,
    after: `${closedBeforeColon ?? ""}:${closer}`,
    value: { value, start, end: start + value.length },
  };
}

/** The key that a label was probably meant to be. */
export function intendedKey({ spelling, value }: Label): Key | undefined {
  if (looseSynonyms.has(spelling)) return /\w\s+\w/.test(value.value) ? undefined : looseSynonyms.get(spelling);
  if (spelling.length < 3 || ordinaryWords.test(spelling)) return undefined;
  return synonyms.get(spelling) ?? (nearest(spelling, keys, spelling.length > 7 ? 2 : 1)[0] as Key | undefined);
}
