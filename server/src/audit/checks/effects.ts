import { quote } from "../../base/text/words";
import { isNegated } from "../prose/prose";
import { type Check, inPrompt, type Phrase, phrases } from "./check";

/** An order starts a sentence, a list item or a clause; elsewhere "commit" and "fix" are nouns. */
const ORDER = String.raw`(?<=^\W{0,8}|^\s{0,8}\d{1,3}[.)] |, |\b(?:and|then|please|also) )`;
const FILE = String.raw`[\`"']?[\w~./-]+\.(?:md|txt|json|ya?ml|toml|csv|html|log|ts|js|py)\b`;

const WRITES = new RegExp(
  String.raw`\bgit commit\b|${ORDER}(?:commit(?= (?:the|it|them|any|all|your|and|with|to|changes)\b|\.?\s*$)|(?:write|save|append|add)\b.{0,60}?\b(?:to|into|in|as) ${FILE}|(?:write|create|update|edit|rewrite|modify|regenerate) (?:the |a )?(?:file )?${FILE}|(?:fix|refactor|reformat) (?:the|any|all|them|it|each|every|failing|lint)\b|apply (?:the )?(?:fix|patch|change)\w*)`,
  "i",
);
const NETWORK = new RegExp(
  String.raw`\b(?:git (?:push|pull|fetch|clone)|gh (?:pr|issue|api|run|release|repo|search)|(?:curl|wget)\b.{0,60}?https?://(?!localhost|127\.)|(?:npm|pnpm|yarn|pip) (?:install|audit|outdated|publish))\b|${ORDER}(?:push(?= (?:the|it|them|to|your)\b|\.?\s*$)|(?:fetch|download|scrape)\b.{0,60}?https?://(?!localhost|127\.)[\w.-]+|open a (?:pull request|PR)\b)`,
  "i",
);

const isOrder = ({ sentence, index }: Phrase): boolean =>
  !isNegated(sentence, index) &&
  !/\b(suggest|propose|recommend|how to|would|example)\b/i.test(sentence.text.slice(0, index));

export const effectNotAllowed: Check = function* ({ task, wording, chains }) {
  for (const { environment, destination } of chains) {
    const effects = [
      { restriction: environment.noWrites, pattern: WRITES, need: "write files" },
      { restriction: environment.noNetwork, pattern: NETWORK, need: "use the network" },
    ];
    for (const { restriction, pattern, need } of effects) {
      const phrase = restriction && phrases(wording, pattern).find(isOrder);
      if (!restriction || !phrase) continue;
      yield {
        code: "effect_not_allowed",
        ...inPrompt(task, phrase),
        severity: restriction.certain ? undefined : "info",
        destination: destination?.folder,
        message: `${quote(phrase.text)} must ${need}, but ${restriction.reason}, so that step ${restriction.certain ? "fails" : "may fail"}. Allow it in the task's settings, or take it out of the prompt.`,
      };
    }
  }
};
