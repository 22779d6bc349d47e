import { appendTo } from "../../collections";
import { AGENTS } from "../agents";
import { type Environment, isUsable, type Skill } from "../agents/agent";
import type { Machine } from "../machine";
import { memoized, remember } from "../memo";
import { bodyStartOf } from "../reading/frontMatter";
import { type Check, inPrompt } from "./check";

/** Sentences that a prompt must share with a skill, and the letters that make a sentence worth counting. */
const SHARED = 3;
const LETTERS = 20;

const SENTENCE = /(?:[^.!?\n]|[.!?](?=\S))+/g;

const gistOf = (sentence: string): string => sentence.toLowerCase().replace(/[^a-z]+/g, "");

/** The skill files that have each sentence. Destinations share most skills, so one index serves a whole audit. */
const indexOf = memoized<Machine, [], { files: Map<string, string[]>; indexed: Set<string> }>(() => ({
  files: new Map(),
  indexed: new Set(),
}));

function holdersIn(machine: Machine, { skills }: Environment): (gist: string) => Skill[] {
  const { files, indexed } = indexOf(machine);
  for (const { path, source } of skills) {
    if (!source || indexed.has(path)) continue;
    indexed.add(path);
    for (const gist of new Set(source.text.slice(bodyStartOf(source.text)).match(SENTENCE)?.map(gistOf)))
      if (gist.length >= LETTERS) appendTo(files, gist, path);
  }
  return (gist) => {
    const holders = files.get(gist) ?? [];
    // What many skills say is boilerplate, not one skill's method.
    return holders.length === 0 || holders.length > SHARED
      ? []
      : skills.filter((skill) => holders.includes(skill.path) && isUsable(skill));
  };
}

export const copiedSkill: Check = function* ({ task, wording, chains: [chain] }) {
  if (!task.prompt || !chain || wording.length === 0) return;
  const sentences = [...task.prompt.text.matchAll(SENTENCE)].filter(([text]) => gistOf(text).length >= LETTERS);
  if (sentences.length < SHARED) return;
  const holdersOf = holdersIn(chain.machine, chain.environment);
  const shared = new Map<Skill, Map<string, RegExpExecArray>>();
  for (const sentence of sentences) {
    const gist = gistOf(sentence[0]);
    for (const skill of holdersOf(gist))
      remember(shared, skill, () => new Map<string, RegExpExecArray>()).set(gist, sentence);
  }
  const [skill, copies] = [...shared].sort((a, b) => b[1].size - a[1].size)[0] ?? [];
  const [first] = copies?.values() ?? [];
  if (!skill || !first || !copies || copies.size < SHARED || skill.source?.text === task.prompt.text) return;
  const message = `The prompt repeats ${copies.size} sentences of the skill "${skill.name}", and will not follow its changes. Invoke ${AGENTS[task.launch.agent].sigil}${skill.name} instead.`;
  const end = first.index + first[0].length;
  yield { code: "copied_skill", ...inPrompt(task, { start: end - first[0].trimStart().length, end }), message };
};
