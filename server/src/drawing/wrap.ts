export type Font = "title" | "note" | "code";

/** The width of a text in pixels. */
export type Measure = (text: string, font: Font) => number;

const WIDE = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{Extended_Pictographic}\uff00-\uff60]/u;

/** In ems. No character of a class is wider in DejaVu Sans Bold, the widest font that systems commonly fall back on. */
const BOLD_WIDTHS: readonly (readonly [RegExp, number])[] = [
  [/[ ijlI.,:;'/\\|]/, 0.4],
  [/[frtJ()[\]!-]/, 0.5],
  [/[cszx"*?_`]/, 0.65],
  [/[mwMW@%]/, 1.11],
  [/[a-z\d]/, 0.72],
  [/[!-~]/, 0.88],
  [WIDE, 1.3],
  [/[жфшщъыюæœ]|\P{Ll}/u, 1.2],
];
const OTHER_WIDTH = 0.82;

function widthOf(character: string, font: Font): number {
  if (font === "code") return 11 * (WIDE.test(character) ? 1.3 : 0.61);
  const bold = BOLD_WIDTHS.find(([characters]) => characters.test(character))?.[1] ?? OTHER_WIDTH;
  return font === "title" ? 13 * bold : 11 * 0.9 * bold;
}

/** For a file that will be opened with fonts we cannot know. It errs on the wide side. */
export const estimate: Measure = (text, font) =>
  Array.from(text).reduce((width, character) => width + widthOf(character, font), 0);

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
