// Writes users' text into markdown so that it stays text.
import { largest } from "../base/collections";

export const bullets = (lines: readonly string[]): string => lines.map((line) => `- ${line}`).join("\n");

/** More backticks than the text has in a row. */
const backticksAround = (text: string, least: number): string =>
  "`".repeat(Math.max(least, largest((text.match(/`+/g) ?? []).map((run) => run.length + 1))));

export function code(text: string): string {
  const ticks = backticksAround(text, 1);
  return ticks.length > 1 ? `${ticks} ${text} ${ticks}` : ticks + text + ticks;
}

export function fenced(lines: readonly string[], language = "sh"): string {
  const text = lines.join("\n");
  const fence = backticksAround(text, 3);
  return `${fence}${language}\n${text}\n${fence}`;
}

/** Every line is marked, so that none can pass for a heading or for one of the lines that OrchPlan reads. */
export const blockQuote = (text: string): string => text.replace(/^/gm, "> ").replace(/ +$/gm, "");

/** What is false or missing is left out. */
export type Paragraph = string | false | undefined;

export const section = (heading: string, ...paragraphs: Paragraph[]): Paragraph[] =>
  paragraphs.some(Boolean) ? [`## ${heading}`, ...paragraphs] : [];

export const documentOf = (paragraphs: readonly Paragraph[]): string => `${paragraphs.filter(Boolean).join("\n\n")}\n`;
