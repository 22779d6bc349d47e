import { quote } from "../../base/text/words";
import { type Check, inPrompt, isSaid, phrases } from "./check";

const ANSWER =
  "approval|confirmation|reply|response|answer|input|go-ahead|ok(ay)?|sign-off|permission|feedback|decision";
const PERSON = "(me|the user)";
const WAIT = new RegExp(
  [
    String.raw`\b(wait|pause) for (my|(the )?user(['’]s)?) (explicit )?(${ANSWER})\b`,
    String.raw`\b(wait|pause) (for|until) (${PERSON} to|I|the user) (approve|confirm|reply|respond|answer|say|choose|pick|decide)s?\b`,
    String.raw`\b(wait|pause) for (approval|confirmation) (before|from ${PERSON})\b`,
    String.raw`\b(do not|don['’]t) (proceed|continue|go on) (until|before) (I|the user)\b`,
    String.raw`(?<=^\W{0,8})ask ${PERSON} (which|whether)\b`,
    String.raw`\b(ask|prompt)\b.{0,80}\b(and|then) wait\b`,
    String.raw`\b(ask|check with|confirm with) ${PERSON} (first\b|before\b|for (${ANSWER})\b|to confirm\b)`,
    String.raw`\bask ${PERSON} (which|what|whether|if|how)\b.{0,80}\b(before|then)\b`,
    String.raw`\b(ask for|get) (my )?(approval|confirmation|permission) (first|before)\b`,
  ].join("|"),
  "i",
);

/** A question that the run leaves behind, or asks over a channel that a person reads, holds nothing up. */
const LEAVES_QUESTION =
  /\b(inbox|and (then )?(stop|exit|end)|(next|later) run|slack|telegram|discord|e-?mail|whatsapp)\b/i;

export const waitsForUser: Check = function* ({ task, wording }) {
  if (task.continuesConversation) return;
  for (const phrase of phrases(wording, WAIT)) {
    const { sentence, text } = phrase;
    if (!isSaid(phrase) || LEAVES_QUESTION.test(sentence.text)) continue;
    const message = `${quote(text)} expects an answer, but nobody watches a scheduled run, so it stalls or stops there. Say what to decide alone, and what to report instead.`;
    yield { code: "waits_for_user", ...inPrompt(task, phrase), message };
  }
};
