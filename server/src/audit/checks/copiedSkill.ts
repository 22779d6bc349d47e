import { memoized, remember } from "../../base/memo";
import { AGENTS } from "../agents";
import { type Environment, isUsable, type Skill } from "../agents/agent";
import type { Machine } from "../machine";
import { bodyStartOf } from "../reading/frontMatter";
import { type Check, inPrompt } from "./check";

/** Sentences that a prompt must share with a skill. */
const SHARED = 3;

/** One that is long enough to count, from its first letter, so that a list's marks make no difference. */
const SENTENCE = /[A-Za-z](?:[^.!?\r\n]|[.!?](?=\S)){23,}/g;

interface SentenceIndex {
  /** The skill files that have each sentence, up to one more than can count. */
  readonly files: Map<string, readonly string[]>;
  readonly paths: Set<string>;
  readonly environments: Set<Environment>;
}

/** Destinations share most skills, so one index serves a whole audit. */
const indexOf = memoized<Machine, [], SentenceIndex>(() => ({
  files: new Map(),
  paths: new Set(),
  environments: new Set(),
}));

function addSkill({ files, paths }: SentenceIndex, path: string, text: string): void {
  if (paths.has(path)) return;
  paths.add(path);
  // Nearly all sentences are in one skill only, and share this list.
  const alone = [path];
  for (const sentence of text.slice(bodyStartOf(text)).match(SENTENCE) ?? []) {
    const holders = files.get(sentence);
    if (!holders) files.set(sentence, alone);
    else if (holders.length <= SHARED && !holders.includes(path)) files.set(sentence, [...holders, path]);
  }
}

function holdersIn(machine: Machine, environment: Environment): (sentence: string) => Skill[] {
  const index = indexOf(machine);
  const { skills } = environment;
  if (!index.environments.has(environment)) {
    index.environments.add(environment);
    for (const { path, source } of skills) if (source) addSkill(index, path, source.text);
  }
  return (sentence) => {
    const holders = index.files.get(sentence) ?? [];
    // What many skills say is boilerplate, not one skill's method.
    return holders.length === 0 || holders.length > SHARED
      ? []
      : skills.filter((skill) => holders.includes(skill.path) && isUsable(skill));
  };
}

export const copiedSkill: Check = function* ({ task, wording, chains: [chain] }) {
  if (!task.prompt || !chain || wording.length === 0) return;
  const sentences = [...task.prompt.text.matchAll(SENTENCE)];
  if (sentences.length < SHARED) return;
  const holdersOf = holdersIn(chain.machine, chain.environment);
  const shared = new Map<Skill, Map<string, RegExpExecArray>>();
  for (const sentence of sentences) {
    const [text] = sentence;
    for (const skill of holdersOf(text))
      remember(shared, skill, () => new Map<string, RegExpExecArray>()).set(text, sentence);
  }
  const [skill, copies] = [...shared].sort((a, b) => b[1].size - a[1].size)[0] ?? [];
  const [first] = copies?.values() ?? [];
  if (!skill || !first || !copies || copies.size < SHARED || skill.source?.text === task.prompt.text) return;
  const message = `The prompt repeats ${copies.size} sentences of the skill "${skill.name}", and will not follow its changes. Invoke ${AGENTS[task.launch.agent].sigil}${skill.name} instead.`;
  const end = first.index + first[0].length;
  yield { code: "copied_skill", ...inPrompt(task, { start: first.index, end }), message };
};
