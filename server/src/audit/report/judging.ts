// What is said of an agent's judgement, before it and after it, besides its findings.
import { plural, series } from "../../base/text/words";
import type { Disclosure } from "../judging/judgement";
import { diffOfTexts } from "../repair";
import { repairCommand } from "./commands";
import type { AuditReport } from "./model";
import { droppedSentences, withTilde } from "./outline";

/** What an agent will be sent, with at most `most` names to a list. */
export function disclosureAsText(
  { tasks, files, maskedValues, turns }: Disclosure,
  home: string,
  most = Infinity,
): string {
  const paths = files.map((file) => withTilde(file, home));
  return [
    `The prompt, settings, findings and recent runs of ${series(tasks, "and", most)}.`,
    ...(files.length > 0 ? [`The text of ${plural(files.length, "file")}: ${series(paths, "and", most)}.`] : []),
    maskedValues > 0
      ? `Values that look like secrets are masked, ${maskedValues} in these texts.`
      : "Nothing in these texts looks like a secret.",
    ...(turns > 1 ? [`The agent is started ${turns} times, with a part of this each time.`] : []),
  ].join("\n");
}

export interface ShownProposal {
  readonly title: string;
  readonly diff: string;
  readonly advice: string;
  readonly text: string;
}

export const proposalsOf = ({ tasks }: AuditReport): ShownProposal[] =>
  tasks.flatMap(({ key, prompt = "", judgement, notRepairable }) =>
    judgement?.proposal === undefined
      ? []
      : {
          title: `A prompt for ${key}, proposed by ${judgement.agent}`,
          diff: diffOfTexts(key, prompt, judgement.proposal).trimEnd(),
          advice:
            notRepairable === undefined
              ? `Nothing was written. To review it, save this text as FILE and run: ${repairCommand(key)}`
              : `This is the text to paste, since ${notRepairable}.`,
          text: judgement.proposal.trimEnd(),
        },
  );

export const judgingSentences = ({ judging }: AuditReport): string[] =>
  judging?.tasks.length
    ? [`${judging.agent} judged ${plural(judging.tasks.length, "task")}.`, ...droppedSentences(judging)]
    : [];
