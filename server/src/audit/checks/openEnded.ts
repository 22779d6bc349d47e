import { type Check, inPrompt } from "./check";

const RESULT_OR_END =
  /\b(report|summar|list|writ|draft|send|post|repl|return|output|print|creat|updat|open|commit|fix|propos|suggest|produc|generat|sav|notif|tell|remind|stop|until|done|finish|nothing|no (new|change)|at most|exit|flag|deliver|compil|prepar|giv|show|run |execut|follow|brief|digest|delet|archiv|sync|back ?up|implement|extract|put )/i;

export const openEnded: Check = function* ({ task, wording, chains }) {
  const [first] = wording;
  // A skill or a file that the prompt hands over to may well say when to stop.
  const delegates = chains.some(({ nodes }) => nodes[0]?.links.some(({ reference }) => reference.need !== "passing"));
  if (
    !first ||
    delegates ||
    task.lostPromptFile ||
    task.continuesConversation ||
    wording.some(({ text }) => RESULT_OR_END.test(text))
  )
    return;
  const message =
    "The prompt names no result and no point to stop at. Say what to produce, when to stop, and what to report when nothing is found.";
  yield {
    code: "open_ended",
    ...inPrompt(task, { start: first.start, end: first.start + first.text.trimEnd().length }),
    message,
  };
};
