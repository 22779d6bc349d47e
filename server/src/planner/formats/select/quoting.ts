const DOUBLE = '"“”„';
const SINGLE = "'‘’";
const QUOTES = new Set(`${DOUBLE}${SINGLE}\``);

export const isQuote = (character: string): boolean => QUOTES.has(character);

export const closerOf = (quote: string): string => ({ "“": "”", "‘": "’", "„": "“" })[quote] ?? quote;

/** The opening quote at `index`: one character, or a run of backticks. */
export function quoteAt(text: string, index: number): string {
  if (!text.startsWith("``", index)) return text.charAt(index);
  return text.startsWith("```", index) ? "```" : "``";
}

/** The index just past the quote that closes the one at `open`. */
export function quoteEnd(text: string, open: number): number | undefined {
  const quote = quoteAt(text, open);
  if (quote.startsWith("`")) {
    const close = text.indexOf(quote, open + quote.length);
    return close < 0 ? undefined : close + quote.length;
  }
  const family = DOUBLE.includes(quote) ? DOUBLE : SINGLE;
  for (let index = open + 1; index < text.length; index++) {
    const character = text.charAt(index);
    if (character === "\\") index++;
    else if (family.includes(character)) {
      const inWord = /[\p{L}\p{N}]/u.test(text.charAt(index + 1));
      const isApostrophe = inWord && family === SINGLE && /\p{L}/u.test(text.charAt(index - 1));
      // A quote that starts a word opens the next entry, so this one was left open.
      if (!isApostrophe) return inWord ? undefined : index + 1;
    }
  }
  return undefined;
}

/** Only the escapes that formatters add: a regular expression in a command keeps its other backslashes. */
export const removeEscapes = (text: string): string =>
  text.includes("\\") ? text.replace(/\\([*_[\]~#`])/g, "$1") : text;

/** What stands between quotes, as it was meant. Backticks are literal. */
export function unquoted(content: string, quote: string): string {
  if (quote.startsWith("`")) return content;
  return quote ? content.replace(/\\([*_[\]~#`"'\\])/g, "$1") : removeEscapes(content);
}

/** A text value without the quotes around the whole of it. */
export function plainText(text: string): string {
  if (!isQuote(text.charAt(0)) || quoteEnd(text, 0) !== text.length) return removeEscapes(text);
  const quote = quoteAt(text, 0);
  return unquoted(text.slice(quote.length, -quote.length), quote).trim();
}
