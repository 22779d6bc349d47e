// Asks an agent for a plan, and sends it back until it is clean.
import { Refusal } from "../../base/refusal";
import { plural, shorten } from "../../base/text/words";
import { askAgainForPlan, askToMend, isAsGoodAs, planIn, promptAfter, type Review } from "../../planner/drafting";
import type { Usage } from "../../protocol/agents";
import { addUsage } from "../../runner";
import type { Agent, Turn, TurnResult } from "../agents";

/** How often an answer goes back. */
const MOST_ROUNDS = 3;

export interface Drafting {
  readonly agent: Agent;
  /** The first turn. The later ones differ only in what is said. */
  readonly turn: Turn;
  readonly review: (plan: string) => Review | undefined;
  readonly onProgress: (text: string) => void;
}

export interface Draft {
  readonly text: string;
  readonly answers: number;
  readonly usage?: Usage;
  /** Why the agent could not mend this plan, if it broke off. */
  readonly interruption?: string;
}

/** The best of the agent's plans, since a later answer can be worse. It refuses only if there is none. */
export async function converse({ agent, turn: firstTurn, review, onProgress }: Drafting): Promise<Draft> {
  let turn = firstTurn;
  let best: { text: string; review: Review } | undefined;
  let usage: Usage | undefined;
  let lastText: string | undefined;
  let hasSuggested = false;

  for (let answers = 1; ; answers++) {
    const result = await agent.takeTurn(turn);
    usage = addUsage(usage, result.usage);
    turn.signal?.throwIfAborted();
    const interruption = troubleOf(result);
    if (interruption !== undefined && !best) throw new Refusal(interruption);
    if (interruption !== undefined && best) return { text: best.text, answers: answers - 1, usage, interruption };

    const text = planIn(result.message, turn.prompt);
    const found = text === undefined ? undefined : review(text);
    if (text !== undefined && found && (!best || isAsGoodAs(found, best.review))) best = { text, review: found };
    // Suggestions may rightly be turned down, so they are made once.
    const suggestions: readonly string[] = hasSuggested ? [] : (found?.suggestions ?? []);
    const isClean = found?.faults.length === 0 && suggestions.length === 0;
    const isStuck = answers > 1 && text === lastText;
    if (isClean || isStuck || answers > MOST_ROUNDS) {
      if (best) return { text: best.text, answers, usage };
      throw new Refusal(`The agent gave no $select list. ${lastWords(result.message || result.output)}`);
    }

    onProgress(
      found ? `Sending back ${countsOf(found.faults, suggestions)}.` : "The answer held no plan. Asking again.",
    );
    const message = found ? askToMend(found.faults, suggestions) : askAgainForPlan;
    const { conversation } = result;
    const prompt = promptAfter(firstTurn.prompt, text ?? result.message, message);
    turn = { ...firstTurn, prompt, followUp: conversation && { conversation, message } };
    lastText = text;
    hasSuggested ||= suggestions.length > 0;
  }
}

const countsOf = (faults: readonly string[], suggestions: readonly string[]): string =>
  [
    ...(faults.length > 0 ? [plural(faults.length, "fault")] : []),
    ...(suggestions.length > 0 ? [plural(suggestions.length, "suggestion")] : []),
  ].join(" and ");

function lastWords(output: string): string {
  const words = output.slice(-1000).replace(/\s+/g, " ").trim();
  return words === ""
    ? "It printed nothing."
    : `Its last words: "${words.length > 300 ? `…${words.slice(-300)}` : words}"`;
}

function troubleOf({ ending, output }: TurnResult): string | undefined {
  switch (ending.kind) {
    case "answered":
      return undefined;
    case "unusable":
      return ending.text;
    case "limited": {
      const when = ending.resetsAt === undefined ? "later" : `after ${new Date(ending.resetsAt).toLocaleString()}`;
      return `The agent is at its usage limit ("${shorten(ending.text, 200)}"). Try again ${when}.`;
    }
    case "failed":
      return `The agent ${ending.text}. ${lastWords(output)}`;
    default:
      return "The agent was stopped.";
  }
}
