// The report as the text of a pull request.
import { shorten } from "../../base/text/words";
import { legible } from "../../drawing/export/markup";
import { code, fenced } from "../markdown";
import type { Concern } from "./concerns";
import type { RunReport, TaskReport } from "./runReport";
import { figureColumns, hasStory, linesOf, OUTCOME_NAMES, shortCommit, summaryOf } from "./wording";

/** GitHub refuses a pull request whose text is longer than 65,536 characters. */
const LONGEST_TEXT = 65_000;
/** The lengths at which agents' words are cut, tried in turn until the whole fits. */
const QUOTE_LENGTHS = [8000, 2000, 600, 200, 60];

export function markdownReport(report: RunReport): string {
  let text = "";
  for (const length of QUOTE_LENGTHS) {
    text = withQuotesOf(length, report);
    if (text.length <= LONGEST_TEXT) break;
  }
  return text;
}

function withQuotesOf(length: number, report: RunReport): string {
  const { check, needsALook, tasks } = report;
  const stories = tasks.filter(hasStory).flatMap((task) => story(task, length));
  const concerns = needsALook.map((concern) => concernItem(concern, length));
  return [
    plain(summaryOf(report)) + (check === undefined ? "" : ` The check is ${inCode(check)}.`),
    ...(concerns.length > 0 ? ["## Needs a look", concerns.join("\n")] : []),
    "## Tasks",
    table(report),
    ...stories,
  ].join("\n\n");
}

function concernItem({ text, quoted, output }: Concern, length: number): string {
  const blocks = [
    plain(shorten(text, Math.max(length, 300))),
    ...(quoted ? [blockQuote(shorten(quoted, length))] : []),
    ...(output ? [fenced(linesOf(output.slice(-length)).map(keepingIndent), "text")] : []),
  ];
  return `- ${blocks.join("\n").replaceAll("\n", "\n  ")}`;
}

function table(report: RunReport): string {
  const figures = figureColumns(report);
  const rows = report.tasks.map((task) => [
    `${inCode(task.id)} ${plain(shorten(task.title, 100))}`,
    OUTCOME_NAMES[task.outcome],
    // Bare, so that it becomes a link.
    shortCommit(task),
    ...figures.map(({ of }) => plain(of(task))),
  ]);
  return [
    ["Task", "Outcome", "Commit", ...figures.map(({ heading }) => heading)],
    ["---", "---", "---", ...figures.map(() => "--:")],
    ...rows,
  ]
    .map((cells) => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`)
    .join("\n");
}

function story({ id, title, report, claims, denials }: TaskReport, length: number): string[] {
  const facts = [
    ...claims.map(({ path, reason }) => `- Claimed ${inCode(path)}${reason && `: ${plain(shorten(reason, length))}`}`),
    ...denials.map(({ text }) => `- Was denied ${inCode(shorten(text, length))}`),
  ];
  return [
    `### ${inCode(id)} ${plain(shorten(title, 100))}`,
    ...(report === undefined ? [] : [blockQuote(shorten(report, length))]),
    ...(facts.length > 0 ? [facts.join("\n")] : []),
  ];
}

const keepingIndent = (line: string): string => line.split(" ").map(legible).join(" ");

const inCode = (text: string): string => code(legible(text));

/** Two spaces keep each line break. */
const blockQuote = (text: string): string =>
  linesOf(text)
    .map((line) => `> ${plain(line)}`.trimEnd())
    .join("  \n");

/** One line that shows as it was written. What stands in backticks stays code, in which nothing has a meaning. */
const plain = (text: string): string =>
  legible(text)
    .trim()
    .split(/(?<!`)`([^`]+)`(?!`)/)
    .map((part, index) => (index % 2 === 1 ? code(part) : escaped(part)))
    .join("")
    .replace(/^(\d*)([-+=.)|:])/, "$1\\$2");

/** A forge finds mentions, issues and addresses after it has read the markdown, so only an unseen joiner stops those. */
const escaped = (text: string): string =>
  text
    .replace(/[\\`*_[\]~#!$]/g, "\\$&")
    .replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`)
    .replace(/@(?=\S)|\\[#!](?=\d)|\bGH-(?=\d)|:(?=\/\/)|\bwww(?=\.)/gi, "$&\u2060");
