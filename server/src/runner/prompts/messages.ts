// What an agent hears when its task comes back to it, and how it is to end its message.
import { maskSecrets } from "../../base/text/secrets";
import { series, shorten } from "../../base/text/words";
import type { TaskFailure } from "../../protocol/run";
import type { Message } from "../machine/state";
import { blockQuote, code, fenced, type Paragraph } from "../markdown";
import { quoted } from "./subject";

export const LONGEST_REPLY = 20_000;
const LONGEST_OUTPUT = 8000;

/** No line of it reads as a claim, a note or an outcome, so an echo says nothing. */
export const HOW_TO_END = [
  "End your last message with these lines. The first two are optional, and may be repeated.",
  fenced(
    [
      "Needs: <a file outside your list that you changed> - <why>",
      "Note: <a fact that later tasks should know>",
      "Outcome: <done, unchanged or blocked>",
    ],
    "text",
  ),
  "Say `done` if the task is complete, and `unchanged`, with the reason, if it needed no change. Say `blocked` if you have a question or could not finish: a person then reads your message and answers.",
].join("\n\n");

export const failureParagraphs = ({ text, output }: TaskFailure): Paragraph[] => [
  maskSecrets(text),
  output && fenced([maskSecrets(output).slice(-LONGEST_OUTPUT)], "text"),
];

const ADVICE: Partial<Record<TaskFailure["kind"], string>> = {
  stray: "Claim each file that the task needs with a `Needs` line, and take the other changes back.",
  empty: "If the task really needs no change, say why, and give the outcome `unchanged`.",
  missing: "Create it, or say why the task is complete without it.",
};

export function messageParagraphs(message: Message): Paragraph[] {
  switch (message.kind) {
    case "failure":
      return ["Your work did not land.", ...failureParagraphs(message.failure), ADVICE[message.failure.kind]];
    case "reply":
      return ["The person in charge says:", blockQuote(shorten(message.text, LONGEST_REPLY))];
    case "objection":
      return ["A reviewer sent your work back. Mend it, or say why it is right:", quoted(message.text, LONGEST_REPLY)];
    case "granted":
      return [`You may now change ${series(message.paths.map(code), "and", 40)}.`];
    case "interrupted":
      return ["The work was interrupted. See how far it came, and finish the task."];
    case "reworded":
      return ["The task's text has changed since the work was done. Bring the work in line with the new text."];
    case "outcomeWanted":
      return ["Your last message gave no outcome. If the task is not finished, finish it or say what is left."];
  }
}
