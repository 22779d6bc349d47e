export type Font = "title" | "note" | "code";

/** The width of a text in pixels. */
export type Measure = (text: string, font: Font) => number;

const EM = { title: 13 * 0.62, note: 11 * 0.56, code: 11 * 0.61 };
const WIDE = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{Emoji_Presentation}\uff00-\uff60]/u;

function relativeWidth(character: string, font: Font): number {
  if (WIDE.test(character)) return 1.8;
  if (font === "code") return 1;
  if ("MWmw@%".includes(character)) return 1.6;
  return " .,:;'!|()/-fijlrtI".includes(character) ? 0.6 : /\p{Lu}/u.test(character) ? 1.25 : 1.03;
}

/** For a file that will be opened with fonts we cannot know. It errs on the wide side. */
export const estimate: Measure = (text, font) =>
  Array.from(text).reduce((width, character) => width + relativeWidth(character, font), 0) * EM[font];

/** More than any card can show, so that a pasted page costs no more than a sentence. */
const LONGEST = 400;

function fittingStart(text: string, fits: (text: string) => boolean): string {
  let start = "";
  for (const character of text) {
    if (start !== "" && !fits(start + character)) break;
    start += character;
  }
  return start;
}

/** Breaks at spaces, and inside a word that is wider than a line. What is left over becomes an ellipsis. */
export function wrap(text: string, most: number, fits: (line: string) => boolean): string[] {
  const lines: string[] = [];
  const words = text.slice(0, LONGEST).split(/\s+/).filter(Boolean);
  for (let line = words.shift(); line !== undefined; line = words.shift()) {
    if (lines.length === most - 1) {
      const rest = [line, ...words].join(" ");
      return [...lines, fits(rest) ? rest : `${fittingStart(rest, (start) => fits(`${start}…`)).trimEnd()}…`];
    }
    const start = fits(line) ? line : fittingStart(line, fits);
    if (start !== line) words.unshift(line.slice(start.length));
    let filled = start;
    while (start === line && words[0] !== undefined && fits(`${filled} ${words[0]}`))
      filled += ` ${words.shift() ?? ""}`;
    lines.push(filled);
  }
  return lines;
}
