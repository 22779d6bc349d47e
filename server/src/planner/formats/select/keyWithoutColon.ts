import type { Span, Token } from "../../../base/text/span";
import { normalizeId } from "../model";
import { intendedKey, type Key, keyKinds, labelOf } from "./keys";

const NAME_AND_VALUE =
  /^([*_`]{0,3}[a-z]+(?:(?:\\?_|-)[a-z]+| (?:on|by|to))?[*_`]{0,3})(\s*(?:[=;]>?|->|→)\s*|\s+[-–—]\s+|\s*(?=\\?\[)|\s+)(\S.*)$/i;

/**
 * Reads `depends_on = [a]` and `depends on a` as a key that lacks its colon. `span` is the name with what stands for
 * the colon. The value must suit the key, so that "Scope creep is a risk" stays text.
 */
export function keyWithoutColon(line: Token, isId: (id: string) => boolean): { key: Key; span: Span } | undefined {
  const [, name = "", separator = "", value = ""] = (labelOf(line) ? undefined : NAME_AND_VALUE.exec(line.value)) ?? [];
  const label = labelOf({ ...line, value: `${name}: ${value}` });
  const key = label && (label.key ?? intendedKey(label));
  if (!key) return undefined;
  const entries = value
    .replace(/[[\]\\"'`]|\.$/g, "")
    .split(/,|\band\b/)
    .map((entry) => entry.trim());
  const isBracketed = /^\\?\[[^[\]]*\]$/.test(value);
  const isWords = entries.every((entry) => !/\s/.test(entry));
  const suitsKey =
    (separator.includes("=") && (isWords || isBracketed)) ||
    (keyKinds[key] === "ids" && (isBracketed || entries.every((entry) => isId(normalizeId(entry))))) ||
    (label.key === "scope" && (isBracketed || (isWords && value.includes("/"))));
  return suitsKey ? { key, span: { start: line.start, end: line.start + name.length + separator.length } } : undefined;
}
