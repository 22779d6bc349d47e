import { AGENTS } from "../agents";
import { type Environment, isUsable, type Skill } from "../agents/agent";
import type { Source } from "../machine";
import { memoized, remember } from "../memo";
import { bodyStartOf } from "../reading/frontMatter";
import { type Check, inPrompt } from "./check";

/** Sentences that a prompt must share with a skill, and the letters that make a sentence worth counting. */
const SHARED = 3;
const LETTERS = 20;

const SENTENCE = /(?:[^.!?\n]|[.!?](?=\S))+/g;

const gistOf = (sentence: string): string => sentence.toLowerCase().replace(/[^a-z]+/g, "");

const gistsOf = memoized(({ text }: Source) => new Set(text.slice(bodyStartOf(text)).match(SENTENCE)?.map(gistOf)));

const skillsByGist = memoized(({ skills }: Environment) => {
  const index = new Map<string, Skill[]>();
  for (const skill of skills.filter(isUsable))
    for (const gist of skill.source ? gistsOf(skill.source) : [])
      if (gist.length >= LETTERS) remember(index, gist, () => []).push(skill);
  return index;
});

export const copiedSkill: Check = function* ({ task, wording, chains: [chain] }) {
  if (!task.prompt || !chain || wording.length === 0) return;
  const sentences = [...task.prompt.text.matchAll(SENTENCE)].filter(([text]) => gistOf(text).length >= LETTERS);
  if (sentences.length < SHARED) return;
  const shared = new Map<Skill, Map<string, RegExpExecArray>>();
  for (const sentence of sentences) {
    const gist = gistOf(sentence[0]);
    const holders = skillsByGist(chain.environment).get(gist) ?? [];
    // What many skills say is boilerplate, not one skill's method.
    if (holders.length <= SHARED)
      for (const skill of holders)
        remember(shared, skill, () => new Map<string, RegExpExecArray>()).set(gist, sentence);
  }
  const [skill, copies] = [...shared].sort((a, b) => b[1].size - a[1].size)[0] ?? [];
  const [first] = copies?.values() ?? [];
  if (!skill || !first || !copies || copies.size < SHARED || skill.source?.text === task.prompt.text) return;
  const message = `The prompt repeats ${copies.size} sentences of the skill "${skill.name}", and will not follow its changes. Invoke ${AGENTS[task.launch.agent].sigil}${skill.name} instead.`;
  const end = first.index + first[0].length;
  yield { code: "copied_skill", ...inPrompt(task, { start: end - first[0].trimStart().length, end }), message };
};
