// The texts of a task's chain, which are all that an agent is shown and all that it may quote.
import { memoized, remember } from "../../base/memo";
import type { Span } from "../../base/text/span";
import type { ResolvedTask } from "../chain/resolvedTask";
import type { ChainNode } from "../chain/walk";
import type { Machine } from "../machine";
import { masked } from "../reading/maskedText";
import { originOf, type Passage } from "../reading/passage";

export interface ChainText {
  readonly node: ChainNode;
  /** Absent for the prompt, since one file can hold the prompts of several tasks. */
  readonly file?: string;
  readonly text: string;
}

/** The prompt first. A project's files and a skill's scripts are not among them: the audit does not read those. */
export function textsOf({ chains }: ResolvedTask): ChainText[] {
  const texts = new Map<string | undefined, ChainText>();
  for (const node of chains.flatMap(({ nodes }) => nodes)) {
    const file = node.parent && node.file;
    if (node.passage && !texts.has(file)) texts.set(file, { node, file, text: node.passage.text });
  }
  return [...texts.values()];
}

const maskedTexts = memoized<Machine, [], Map<string, Passage>>(() => new Map());

/** Many tasks reach one text, and it is masked once for all of them. */
export const shownOf = (machine: Machine, { text }: ChainText): Passage =>
  remember(maskedTexts(machine), text, () => masked(text));

const LONGEST_QUOTE = 2000;

/** A model that copies words straightens their marks, or curls them. */
const ALIKE_MARKS = ["'‘’", '"“”', "-‐‑–—"];

function patternOfCharacter(character: string): string {
  const marks = ALIKE_MARKS.find((alike) => alike.includes(character));
  if (marks) return `[${marks}]`;
  const decomposed = character.normalize("NFD");
  return decomposed === character ? character.replace(/[\\^$.*+?()[\]{}|]/, "\\$&") : `(?:${character}|${decomposed})`;
}

/** Where the words stand in the unmasked text. Only a quote's line breaks and typography may differ from them. */
export function findQuote(machine: Machine, text: ChainText, quote: string): Span | undefined {
  if (quote.length > LONGEST_QUOTE || !/[\p{L}\p{N}]/u.test(quote)) return undefined;
  const shown = shownOf(machine, text);
  const words = quote.normalize().trim().split(/\s+/);
  const pattern = words.map((word) => word.replace(/./gu, patternOfCharacter)).join(String.raw`\s+`);
  const match = new RegExp(pattern).exec(shown.text);
  if (!match) return undefined;
  const { start, end } = originOf(shown, { start: match.index, end: match.index + match[0].length });
  return { start, end };
}

/** Changes with the task's settings, its model, the files that it reaches and their texts, but not with its runs. */
export function chainDigestOf(resolved: ResolvedTask): string {
  const { machine, task, chains } = resolved;
  const reached = chains.map(({ environment, nodes }) => [environment.model, nodes.map(({ file }) => file)]);
  return machine.digest(JSON.stringify([task.settings, reached, textsOf(resolved).map(({ text }) => text)]));
}
