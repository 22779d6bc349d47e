// Keeps of an agent's answer what the texts bear out.
import { Refusal } from "../../base/refusal";
import { maskSecrets } from "../../base/text/secrets";
import { printable, shorten } from "../../base/text/words";
import { CODES } from "../checks/codes";
import type { Examination, ExaminedTask } from "../examine";
import { attempt } from "../files";
import { withSecretsPutBack } from "../reading/maskedText";
import { textAt } from "../reading/values";
import { assertFitToWrite, isSameText, tasksSharingPrompt } from "../repair";
import { oneLine } from "../report/outline";
import { tasksNamed } from "../schedulers";
import { keyOf } from "../task";
import type { Answer } from "./answer";
import type { Dossier } from "./dossier";
import type { Judgement, JudgingSummary, Opinion } from "./judgement";
import { chainDigestOf, findQuote, textsOf } from "./texts";

export interface Verdict extends Pick<JudgingSummary, "droppedFindings" | "droppedPrompts"> {
  readonly judgements: readonly Judgement[];
}

const LONGEST_SENTENCE = 600;

function sentenceAt(entry: unknown, key: string): string {
  const text = printable(oneLine(maskSecrets(textAt(entry, key) ?? "")).trim());
  return shorten(text, LONGEST_SENTENCE).replace(/[\p{L}\p{N}]$/u, "$&.");
}

function taskOf({ tasks }: Dossier, entry: unknown): ExaminedTask | undefined {
  const named = tasksNamed(
    tasks.map(({ task }) => task),
    textAt(entry, "task") ?? "",
  );
  return named.length === 1 ? tasks.find(({ task }) => task === named[0]) : undefined;
}

function opinionOf(dossier: Dossier, entry: unknown): Opinion[] {
  const examined = taskOf(dossier, entry);
  const quote = textAt(entry, "quote") ?? "";
  const finding = sentenceAt(entry, "finding");
  const text = examined && textsOf(examined).find((each) => findQuote(examined.machine, each, quote));
  if (!text || finding === "") return [];
  return [
    { task: keyOf(examined.task), file: text.file, quote, finding, consequence: sentenceAt(entry, "consequence") },
  ];
}

/** A new prompt could then only work round a fault that another owner has to mend. */
function isFaultElsewhere({ ownership }: Examination, examined: ExaminedTask, opinions: readonly Opinion[]): boolean {
  const ownTexts = textsOf(examined).filter(({ node }) => ownership(examined.task, node) === "saved-task");
  return (
    opinions.length > 0 &&
    !opinions.some((opinion) => ownTexts.some(({ file }) => file === opinion.file)) &&
    !examined.findings.some(({ code, promptSpan, node }) => promptSpan && !node && !CODES[code].cure)
  );
}

/** The text for a repair. Throws a `Refusal` that says why there is none. */
function proposalOf(
  examination: Examination,
  examined: ExaminedTask,
  opinions: readonly Opinion[],
  proposed: string,
): string {
  const { task } = examined;
  const saved = task.prompt?.text ?? "";
  if (tasksSharingPrompt(task, examination.allTasks).length > 0) throw new Refusal("other tasks share that prompt");
  if (isFaultElsewhere(examination, examined, opinions))
    throw new Refusal("the fault is in a text of another owner, to whom it is routed");
  assertFitToWrite(proposed);
  const unmasked = withSecretsPutBack(proposed, saved);
  if (!unmasked?.keepsEverySecret) throw new Refusal("the masked values cannot each be put back in their place");
  if (isSameText(unmasked.text, saved)) throw new Refusal("it is the prompt that is saved now");
  return unmasked.text;
}

export function verdictOf(examination: Examination, dossier: Dossier, agent: string, answer: Answer): Verdict {
  const opinions = answer.findings.flatMap((entry) => opinionOf(dossier, entry));
  function opinionsOn(examined: ExaminedTask): Opinion[] {
    const files = new Set(textsOf(examined).map(({ file }) => file));
    return opinions.filter(({ task, file }) => (file === undefined ? task === keyOf(examined.task) : files.has(file)));
  }

  const proposals = new Map<ExaminedTask, string>();
  const droppedPrompts = answer.prompts.flatMap((entry) => {
    const examined = taskOf(dossier, entry);
    const task = shorten(oneLine(maskSecrets(textAt(entry, "task") ?? "no task")), 80);
    if (!examined) return [{ task, reason: "no such task was judged" }];
    if (proposals.has(examined)) return [{ task, reason: "it is a second one for that task" }];
    const proposed = textAt(entry, "prompt") ?? "";
    const proposal = attempt(() => proposalOf(examination, examined, opinionsOn(examined), proposed));
    if (proposal instanceof Refusal) return [{ task, reason: proposal.message }];
    proposals.set(examined, proposal);
    return [];
  });

  const judgements = dossier.tasks.map((examined) => ({
    task: keyOf(examined.task),
    agent,
    chain: chainDigestOf(examined),
    opinions: opinionsOn(examined),
    proposal: proposals.get(examined),
  }));
  return { judgements, droppedFindings: answer.findings.length - opinions.length, droppedPrompts };
}
