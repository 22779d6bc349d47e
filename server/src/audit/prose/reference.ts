import type { Span } from "../../base/text/span";
import type { Sentence } from "./prose";

/** How much a run relies on what a text names: always, in some cases, or not as far as the words show. */
export type Need = "required" | "conditional" | "passing";

export const NEEDS: readonly Need[] = ["required", "conditional", "passing"];

export const weaker = (a: Need, b: Need): Need => (NEEDS.indexOf(a) > NEEDS.indexOf(b) ? a : b);

/** A skill or a file that a text names. */
export interface Reference extends Span {
  /** `invoked` is `$name` or `/name`; `named` is "the name skill". */
  readonly form: "invoked" | "named" | "path";
  readonly name?: string;
  readonly path?: string;
  /** Where a link's path is written. */
  readonly pathSpan?: Span;
  readonly need: Need;
  /** It may be something else, such as a variable, so finding no such skill means nothing. */
  readonly doubtful?: boolean;
  /** It is in ordinary words, which an agent also takes for a longer or a shorter name. */
  readonly loose?: boolean;
}

/** A prompt is a list of orders. A skill also explains, compares and gives examples. */
export interface Voice {
  readonly prompt: boolean;
  /** A prompt that is not in English, whose verbs say nothing here. */
  readonly foreign: boolean;
}

const EXAMPLE = /\b(e\.g\b|for example|for instance|examples?\b|such as|see also)|\blike\W*$/i;
const MAY_BE_ABSENT =
  /\b(optional(ly)?|if any|otherwise|fall(ing)? ?back|(if|when|where|whether|unless)\b.{0,100}\b(available|unavailable|installed|exists?|present|missing|absent|found|enabled|there is|there's|has one|you have))\b/i;
const CONDITION =
  /\b(if|when(?! (done|finished))|whenever|unless|instead|may|might|can|could|consider|prefer|suggest|recommend|either|or|as needed|only)\b|^\W*for\b|->|→|\|/i;

/** Lowers `required` to what the sentence around `index` supports. */
export function needIn(sentence: Sentence, index: number, voice: Voice): Need {
  if (EXAMPLE.test(sentence.text.slice(0, index)) || EXAMPLE.test(sentence.lead)) return "passing";
  if (MAY_BE_ABSENT.test(sentence.text) || MAY_BE_ABSENT.test(sentence.lead)) return "conditional";
  return !voice.prompt && (sentence.aside || CONDITION.test(sentence.text)) ? "conditional" : "required";
}
