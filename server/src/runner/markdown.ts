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
