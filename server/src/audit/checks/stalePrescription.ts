import { AGENTS } from "../agents";
import { clauseBefore, isNegated } from "../prose/prose";
import { type Check, inPrompt, type Phrase, phrases } from "./check";
import { hasServer } from "./files";

/** The shapes of model names; no list of models could stay current. */
const MODEL =
  /\b(gpt-?\d[\w.-]*\w|gpt-?\d|o\d(-mini|-pro)?|claude-\w+-[\w.-]*\d[\w-]*|(claude )?(opus|sonnet|haiku)[ -]\d(\.\d)?|gemini-\d[\w.-]*\w)\b/i;
const PRESCRIBES = /\b(use|using|with|on|as|you are|switch to|model)\W*(the\W+)?(model\W+)?$/i;
const SERVER = /\bmcp__([\w-]+?)__\w+/;

const comparable = (model: string): string => model.toLowerCase().replace(/.*\/|claude|[^a-z\d]/g, "");

const isOrder = ({ sentence, index }: Phrase): boolean => !isNegated(sentence, index);

export const stalePrescription: Check = function* ({ task, wording, chains: [chain] }) {
  if (!chain) return;
  const code = "stale_prescription";
  const { environment } = chain;
  const agent = AGENTS[task.launch.agent];
  const model = task.launch.model ?? environment.model;
  for (const phrase of phrases(wording, MODEL).filter(isOrder)) {
    if (
      model === undefined ||
      phrase.sentence.fence !== undefined ||
      !PRESCRIBES.test(clauseBefore(phrase.sentence.text, phrase.index))
    )
      continue;
    const [named, configured] = [comparable(phrase.text), comparable(model)];
    if (configured.startsWith(named) || (!/\d/.test(configured) && named.startsWith(configured))) continue;
    yield {
      code,
      ...inPrompt(task, phrase),
      message: `The prompt names the model ${phrase.text}, but the task runs on ${model}. Is that instruction still wanted?`,
    };
  }
  for (const phrase of phrases(wording, agent.foreignTools).filter(isOrder))
    yield {
      code,
      ...inPrompt(task, phrase),
      message: `The prompt names the tool ${phrase.text}, which ${agent.title} does not have. Was it written for another agent?`,
    };
  for (const phrase of phrases(wording, SERVER).filter(isOrder)) {
    const [server = ""] = phrase.groups;
    if (environment.moreServers || chain.partial || server.startsWith("codex_apps") || hasServer(environment, server))
      continue;
    yield {
      code,
      ...inPrompt(task, phrase),
      message: `The prompt names a tool of the MCP server "${server}", which is not configured for this run. Is it still needed?`,
    };
  }
};
