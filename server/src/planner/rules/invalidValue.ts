import { flatMap } from "../../base/collections";
import type { Task } from "../schedule/task";
import { type Directive, directiveWords } from "../formats/select/directives";
import { agents } from "../formats/select/keys";
import type { SelectSyntax } from "../formats/select/listSyntax";
import type { ValueFault } from "../formats/select/values";
import { replace } from "../../base/text/edit";
import { nearest } from "../../base/text/nearest";
import type { Token } from "../../base/text/span";
import { quote } from "../../base/text/words";
import { joinedKeys } from "./joinedKey";
import { type Fix, type ItemContext, type Rule, type RuleFinding, selectRule } from "./rule";

export const invalidValue: Rule = {
  ...selectRule("invalid_value", "warning", (_plan, syntax, suspects) => [
    ...syntax.directives.filter(({ valid }) => !valid).map(badDirective),
    ...undecodedText(syntax),
    ...flatMap(suspects, (task) => badValues(task, { syntax, item: syntax.itemOf(task.source) })),
  ]),
  suspects: (task, context) => badValues(task, context).length > 0,
};

function badValues(task: Task, { syntax, item }: ItemContext): RuleFinding[] {
  const { agent } = task.source;
  const findings = agent && !agents.includes(agent.value) ? [badAgent(task, agent)] : [];
  const joined = joinedKeys(item, syntax);
  // The faults of a value that swallowed a key go away with that one.
  if (joined.length > 0) return [...findings, ...joined.map((finding) => ({ ...finding, task }))];
  for (const { values } of item.fields)
    for (const { faults } of values) for (const fault of faults) findings.push(badList(task, fault));
  return findings;
}

const expected = {
  cap: '"auto" or a whole number from 1',
  max_tasks: '"auto" or a whole number',
  review: '"auto", "required" or "off"',
  skip_done: '"true" or "false"',
  mode: '"both", "triage" or "new"',
  shared: "a list of paths or globs",
};

const plainMeanings = new Map(
  Object.entries({ yes: "true", on: "true", no: "false", off: "false", none: "off", false: "off" }),
);

const changeTo = (token: Token, words: readonly string[]): Fix[] =>
  words.map((word) => ({ title: `Change to ${quote(word)}`, edits: [replace(token, word)] }));

function badDirective({ name, nameSpan, value }: Directive): RuleFinding {
  const words: readonly string[] = directiveWords[name];
  const meant = words.filter((word) => word === plainMeanings.get(value.value));
  return {
    span: value.value ? value : nameSpan,
    message: `${value.value ? `${quote(value.value)} is no value for ${name}` : `${name} has no value`}, so the directive is ignored. Use ${expected[name]}.`,
    subjects: [name],
    fixes: () => changeTo(value, meant.length > 0 ? meant : nearest(value.value, words, value.value ? 1 : 0)),
  };
}

function badAgent(task: Task, agent: Token): RuleFinding {
  const guesses = agents.filter((each) => each.startsWith(agent.value) || nearest(agent.value, [each]).length > 0);
  return {
    span: agent,
    message: `${quote(agent.value)} is not an agent, so ${quote(task.id)} is planned as a worker. Use "worker" or "orchestrator".`,
    task,
    fixes: () => changeTo(agent, guesses.length > 0 ? guesses : agents),
  };
}

const faultMessages: Record<ValueFault["kind"], string> = {
  bracket: 'This list is never closed, so it is read to the end of the value. Add "]".',
  brace: 'This "{" is never closed, so it is read as part of a name. Add "}".',
  quote: "This quote is never closed, so the entry is read up to the next comma. Close it.",
  "extra bracket": 'This "]" closes no list, so it is ignored. Remove it.',
  trailing: "This text follows the end of the list, so it is no entry of it. Move it inside the brackets.",
};

function badList(task: Task, { kind, span, repair }: ValueFault): RuleFinding {
  return {
    span,
    message: faultMessages[kind],
    task,
    fixes: () => (repair ? [{ title: `${repair.text ? "Close" : "Remove"} the ${kind}`, edits: [repair] }] : []),
    fixesSafely: repair !== undefined,
  };
}

/** Bytes that were not UTF-8 arrive as U+FFFD, and would go into titles and paths unnoticed. */
function undecodedText({ lines }: SelectSyntax): RuleFinding[] {
  const line = lines.find(({ text }) => text.includes("\uFFFD"));
  if (!line) return [];
  const start = line.textStart + line.text.indexOf("\uFFFD");
  const message =
    "This character could not be decoded, so the plan has it wrong. Save the file with the encoding UTF-8.";
  return [{ span: { start, end: start + 1 }, message, subjects: ["encoding"] }];
}
