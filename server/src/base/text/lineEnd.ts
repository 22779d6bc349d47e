const LINE_BREAK = /[\r\n]/g;

/** Where the line that holds `offset` ends, before its line break. */
export function lineEnd(text: string, offset: number): number {
  LINE_BREAK.lastIndex = offset;
  return LINE_BREAK.test(text) ? LINE_BREAK.lastIndex - 1 : text.length;
}

/** The line ending that a text uses. */
export const lineBreakOf = (text: string): string => /\r\n?|\n/.exec(text)?.[0] ?? "\n";
