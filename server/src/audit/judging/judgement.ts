// What an agent thinks of a task, as plain data that outlasts the audit in which it was made.
import { maskSecrets } from "../../base/text/secrets";
import { shorten } from "../../base/text/words";

export interface Opinion {
  /** The key of the task for which the agent gave it. */
  readonly task: string;
  /** The skill, page or instructions that hold the words. Absent for the task's prompt. */
  readonly file?: string;
  /** Words of the masked text. They are looked for anew each time, so the opinion follows them through an edit. */
  readonly quote: string;
  readonly finding: string;
  readonly consequence: string;
}

export interface Judgement {
  readonly task: string;
  /** The agent's name, made fit to show. */
  readonly agent: string;
  /** The digest of the chain that was judged. */
  readonly chain: string;
  /** On its prompt, and on every text that it reaches, whichever task the agent named. */
  readonly opinions: readonly Opinion[];
  /** A new prompt, with its secrets put back. */
  readonly proposal?: string;
}

/** How a request for judgements went. */
export interface JudgingSummary {
  readonly agent: string;
  /** The keys of the tasks that were judged. */
  readonly tasks: readonly string[];
  /** Findings whose quote is nowhere in their task's chain, or that lack a part. */
  readonly droppedFindings: number;
  readonly droppedPrompts: readonly { readonly task: string; readonly reason: string }[];
  /** Why the other tasks were not judged. */
  readonly failure?: string;
}

const FOLDER_OF_PATH = /(?<=^|\s|^acp:)(?:[A-Za-z]:|~)?[\\/](?:\S*[\\/])?/g;

/** An agent can be a long command line, with paths that would crowd out the rest, and a key. */
export function shownAgentName(agent: string): string {
  const words = maskSecrets(agent).replaceAll('"', "").replace(FOLDER_OF_PATH, "");
  const name = shorten(words.replace(/\s+/g, " ").trim(), 40);
  return name.includes(" ") ? `"${name}"` : name;
}

/** No setting keeps these agents from loading their own global instructions. */
const STANDING_INSTRUCTIONS = new Map([
  ["codex", "AGENTS.md"],
  ["gemini", "GEMINI.md"],
]);

/** Sentences on what the agent is known to send besides its brief. */
export function additionsBy(agent: string): string[] {
  const file = STANDING_INSTRUCTIONS.get(agent.trim().replace(/:.*/s, ""));
  return file === undefined
    ? []
    : [`The agent adds its own global ${file}, unmasked, as it does to every conversation.`];
}

/** What the user is told before an agent starts. */
export interface Disclosure {
  /** The keys of the tasks whose prompts, settings and findings are sent. */
  readonly tasks: readonly string[];
  /** The skills, pages and instructions that are sent. */
  readonly files: readonly string[];
  readonly maskedValues: number;
  readonly turns: number;
}
