const WORD = /\p{Lu}?\p{Ll}+|\p{Lu}+(?!\p{Ll})|[^]/gu;

/** Among short names a swap usually gives another real one (`csv`, `cvs`), but not among these. */
const SHORT_NAMES = new Set("src lib bin app api doc pkg cmd web".split(" "));

/** Words that programmers use, each one slip from another such word. */
const REAL_WORDS = new Set(
  `form from trial trail trials trails angle angel tried tired quiet quite casual causal signed singed sign sing
  dairy diary lion loin complaint compliant conservation conversation filer filler later latter
  super supper coma comma loose chose choose desert dessert diner dinner planing planning contact contacts contract
  contracts contents contexts patent patents patient patients steam stream steams sting slice slices sorting shorting
  reaction reactions redaction redactions resolver revolver addition audition exits county counties interval internal
  intervals internals braking tracing tracking pointers printers writable writeable`.split(/\s+/),
);

/**
 * Whether the name `typed` is what a slip of the fingers makes of `existing`, as opposed to a new name beside it.
 * New names differ in their endings, numbers, extensions and whole words, so only the inside of one word may differ.
 * A word that `prose` also uses was meant.
 */
export function isSlipOf(typed: string, existing: string, prose = ""): boolean {
  if (Math.abs(typed.length - existing.length) > 1 || !differsInTwoLettersAtMost(typed, existing)) return false;
  const [ours, theirs] = [wordsOf(typed), wordsOf(existing)];
  const index = ours.findIndex((word, place) => word !== theirs[place]);
  const [word, meant] = [ours[index], theirs[index]];
  if (word === undefined || meant === undefined || ours.with(index, meant).join() !== theirs.join()) return false;
  return isMistyped(word, meant) && !REAL_WORDS.has(word) && !wordsOf(prose).includes(word);
}

const wordsOf = (name: string): string[] => (name.match(WORD) ?? []).map((word) => word.toLowerCase());

/** What is left of two texts without the start and the end that they share. */
function difference(a: string, b: string): { start: number; ours: string; theirs: string } {
  const shortest = Math.min(a.length, b.length);
  let start = 0;
  while (start < shortest && a.charCodeAt(start) === b.charCodeAt(start)) start++;
  let end = 0;
  while (start + end < shortest && a.charCodeAt(a.length - 1 - end) === b.charCodeAt(b.length - 1 - end)) end++;
  return { start, ours: a.slice(start, a.length - end), theirs: b.slice(start, b.length - end) };
}

/** A quick test that spares most pairs, numbered names among them, the splitting into words. */
function differsInTwoLettersAtMost(a: string, b: string): boolean {
  const { ours, theirs } = difference(a, b);
  return ours.length <= 2 && theirs.length <= 2 && !/\d/.test(ours) && !/\d/.test(theirs);
}

/** The likelier a change is to give another real word, the longer the word must be. */
function isMistyped(word: string, meant: string): boolean {
  const { start, ours, theirs } = difference(word, meant);
  const isSwap = ours.length === 2 && ours === theirs.charAt(1) + theirs.charAt(0);
  if (isSwap) return meant.length >= 4 || SHORT_NAMES.has(meant);
  if (ours.length > 1 || theirs.length > 1 || start === 0) return false;
  const isDoubling = ours + theirs === word[start - 1];
  const isInside = start + theirs.length < meant.length && start + ours.length < word.length;
  if (isDoubling) return isInside && meant.length >= 5;
  return isInside && meant.length >= (ours ? 8 : 6);
}
