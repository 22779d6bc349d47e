import { quote as shellWords } from "shell-quote";
import { Refusal } from "../../../base/refusal";
import { formatUsage } from "../../../base/text/amounts";
import { plural } from "../../../base/text/words";
import { loadTable } from "../../../planner/output";
import type { DraftResult } from "../../../protocol/drafting";
import { draftPlan } from "../../drafting/draftPlan";
import { repositoryAgent } from "../../drafting/repositoryAgent";
import { readTextFile } from "../../node/textFile";
import { readStandardInput, STDIN } from "../input";
import { note } from "../output";
import { type FormatFlag, printResult } from "../printResult";
import { interruption } from "../runArguments";

/** About as much as a model can take in, with room left for the repository. */
const MOST_SOURCE_BYTES = 500_000;

export interface DraftFlags extends FormatFlag {
  readonly agent?: string;
  readonly from?: readonly string[];
  readonly out?: string;
  readonly root?: string;
}

export async function draft(goal: string, flags: DraftFlags): Promise<void> {
  const sources = [];
  for (const path of new Set(flags.from)) sources.push(await readSource(path));
  if (goal.trim() === "" && sources.length === 0) {
    throw new Refusal('Say what to plan, as in: orchplan draft "Export the orders as CSV". Or give --from FILE.');
  }
  const signal = interruption();
  const { result, opened } = await draftPlan({ ...flags, goal, sources, signal, onProgress: note }).catch(
    (error: unknown) => {
      throw signal.aborted ? new Refusal("Stopped. No plan was written.") : error;
    },
  );
  const isAgentKept = result.agent === (await repositoryAgent(flags.root ?? "."));
  const runWords = [
    ...["orchplan", "run", result.file],
    ...(isAgentKept ? [] : ["--agent", result.agent]),
    ...(flags.root === undefined ? [] : ["--root", flags.root]),
  ];
  const { planTable } = await loadTable();
  printResult(flags, result, () => `${planTable(opened.plan)}\n\n${summaryOf(result, runWords)}`);
  if (result.diagnostics.length > 0 || opened.analysis.plans.length > 1) process.exitCode = 1;
}

async function readSource(path: string): Promise<{ path?: string; text: string }> {
  const isInput = path === STDIN;
  const name = isInput ? "Standard input" : path;
  const text = isInput ? await readStandardInput() : readTextFile(path, MOST_SOURCE_BYTES).text;
  if (text.length > MOST_SOURCE_BYTES)
    throw new Refusal(`${name} is larger than the limit of ${MOST_SOURCE_BYTES / 1e6} MB.`);
  if (text.trim() === "") throw new Refusal(`${name} is empty, so there is nothing to plan from.`);
  if (text.includes("\0")) throw new Refusal(`${name} is not text. Save it as markdown or plain text first.`);
  return isInput ? { text } : { path, text };
}

function summaryOf({ file, diagnostics, answers, usage }: DraftResult, runWords: string[]): string {
  const effort = [plural(answers, "answer"), ...(usage ? [formatUsage(usage)] : [])].join(", ");
  const command = runWords.map((word) => (/^[\w./:-]+$/.test(word) ? word : shellWords([word]))).join(" ");
  return [
    ...diagnostics.map(({ line, severity, message, code }) => `${file}:${line}: ${severity}: ${message} [${code}]`),
    `Wrote ${file} (${effort}). ${diagnostics.length > 0 ? "Mend what remains" : "Read it"}, and then:`,
    `  ${command}`,
  ].join("\n");
}
