// A text with its secrets masked, and the way back from it.
import { unique } from "../../base/collections";
import { applyEdits, replace } from "../../base/text/edit";
import { lineEnd } from "../../base/text/lineEnd";
import { MASK, secretsIn } from "../../base/text/secrets";
import type { Span } from "../../base/text/span";
import { concat, originOf, type Passage, standingFor, verbatim } from "./passage";

/** `text` as a report shows it. Its origins are offsets in `text`. */
export function masked(text: string): Passage {
  const source = { file: "", text };
  const secrets = secretsIn(text);
  const rest = secrets.flatMap((secret, index) => [
    standingFor(MASK, { source, ...secret }),
    verbatim(source, secret.end, secrets[index + 1]?.start),
  ]);
  return concat(verbatim(source, 0, secrets[0]?.start), rest);
}

interface Mask extends Span {
  /** What tells it from the text's other masks, the surest first: its place in its line, and the word before it. */
  readonly signs: readonly string[];
}

/** A sign reads this far from its mask, so that the work does not grow with the square of a line. */
const REACH = 200;

function masksIn(text: string): Mask[] {
  const masks: Mask[] = [];
  for (let start = text.indexOf(MASK); start >= 0; start = text.indexOf(MASK, start + 1)) {
    const end = start + MASK.length;
    const before = text.slice(Math.max(0, start - REACH), start).replace(/^.*\n/s, "");
    const after = text.slice(end, Math.min(end + REACH, lineEnd(text, end)));
    const word = before.match(/[\p{L}\p{N}_.-]+/gu)?.at(-1) ?? "";
    masks.push({ start, end, signs: [`${before.trim()}\n${after.trim()}`, word.toLowerCase()] });
  }
  return masks;
}

export interface Unmasked {
  readonly text: string;
  /** Each secret of the original is there, as often as it was. */
  readonly keepsEverySecret: boolean;
}

/**
 * `edited` with each mask replaced by the value that it stood for in `original`. Undefined if that is in doubt for any
 * of them, since a key in another key's place would go to the wrong service.
 */
export function withSecretsPutBack(edited: string, original: string): Unmasked | undefined {
  const shown = masked(original);
  const secrets = masksIn(shown.text).map((mask) => {
    const { start, end } = originOf(shown, mask);
    return { ...mask, value: original.slice(start, end) };
  });
  function valueOf({ signs }: Mask): string | undefined {
    const candidates = [
      ...signs.map((sign, index) => secrets.filter((secret) => secret.signs[index] === sign)),
      secrets,
    ];
    return candidates.map((group) => unique(group.map(({ value }) => value))).find(({ length }) => length === 1)?.[0];
  }
  const masks = masksIn(edited);
  const edits = masks.flatMap((mask) => {
    const value = valueOf(mask);
    return value === undefined ? [] : [replace(mask, value)];
  });
  if (edits.length < masks.length) return undefined;
  const sorted = (values: readonly string[]) => JSON.stringify(values.toSorted());
  return {
    text: applyEdits(edited, edits),
    keepsEverySecret: sorted(edits.map(({ text }) => text)) === sorted(secrets.map(({ value }) => value)),
  };
}
