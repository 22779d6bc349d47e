import { quote } from "../../base/text/words";
import { type Check, inPrompt, isSaid, phrases } from "./check";

const TOLD = "discussed|talked about|agreed( on)?|decided( on)?|went over|settled on";
const EARLIER_CHAT = new RegExp(
  [
    String.raw`\b(as|like|what|that|which)? ?we('ve| have| had| just)? (${TOLD})\b`,
    String.raw`\bas (previously |already )?(discussed|agreed)\b(?! (in|on|at|below|above|by|with|upon in)\b)`,
    String.raw`\b(in|from|per|continue|see|recall) our (earlier |previous |last |prior |recent )?(chat|conversation|discussion)\b`,
    String.raw`\b(earlier|above) in this (chat|conversation|thread)\b`,
    String.raw`\b(I|you) (told|showed|gave|sent) (you|me) (earlier|before|yesterday|last time|previously)\b`,
    String.raw`\b(I|you) (mentioned|said|described|shared|pasted|explained|suggested|proposed) (earlier|before|yesterday|last time|previously)\b`,
    String.raw`\b(as|like) I (told|showed) you\b`,
    String.raw`\bas I (said|mentioned|described|explained)\b(?! (above|below|in)\b)`,
    String.raw`\b(from|in) (the|this) (earlier|previous|last) (chat|conversation)\b`,
    String.raw`\bwhere we left off\b`,
  ].join("|"),
  "i",
);

/** The prompt says where that talk is written down, or goes on to say what was decided. */
const RECORDED =
  /^\s*(in|at|on|during|from)\b[^,]{0,40}(\.\w{2,5}\b|\b(notes|transcripts?|meetings?|sessions?|logs?)\b)|^:|\bmemory\b/i;

export const needsConversation: Check = function* ({ task, wording }) {
  if (task.continuesConversation) return;
  for (const phrase of phrases(wording, EARLIER_CHAT)) {
    const { sentence, index, text, end } = phrase;
    if (!isSaid(phrase) || RECORDED.test(sentence.text.slice(index + text.length))) continue;
    const message = `${quote(text.trim())} points to an earlier chat, but each run starts without one. Write out in the prompt what was said.`;
    yield { code: "needs_conversation", ...inPrompt(task, { start: end - text.trim().length, end }), message };
  }
};
