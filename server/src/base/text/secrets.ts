import { remember } from "../memo";
import { applyEdits, replace } from "./edit";
import type { Span } from "./span";

export const MASK = "[secret]";

/** Values that say by their shape that they are secret. */
const TOKENS = new RegExp(
  [
    String.raw`-----BEGIN [A-Z ]*PRIVATE KEY-----[^]*?(?:-----END [A-Z ]*PRIVATE KEY-----|$)`,
    String.raw`\b(?:sk|rk)[-_](?=[\w-]{0,60}[\dA-Z])[\w-]{16,}`,
    String.raw`\b(?:gh[pousr]_|github_pat_|glpat-|xox[abeprs]-|xapp-|npm_|hf_|lin_api_|ntn_|whsec_|tvly-|pplx-|AIza|ya29\.|SG\.)(?=[\w.-]{0,60}[\dA-Z]|\w{30})[\w.-]{10,}`,
    String.raw`\b(?:AKIA|ASIA)[A-Z\d]{16}\b`,
    String.raw`\beyJ[\w-]{8,}\.[\w-]{4,}\.[\w-]*`,
    String.raw`(?<!\d)\d{8,10}:[\w-]{35}`,
    String.raw`(?<![\w+/=-])(?=[a-zA-Z]{0,40}\d)(?=[a-z\d]{0,40}[A-Z])(?=[A-Z\d]{0,40}[a-z])[A-Za-z\d]{32,}(?![\w/.-]\w)`,
  ].join("|"),
  "g",
);

const NAME = String.raw`(?:password|passwd|passphrase|pwd|secret|token|credentials?|(?:api|access|private|secret|license)[ _-]?key|_key|_pass)`;
const VALUE = String.raw`(?:"[^"\n]+"|'[^'\n]+'|\x60[^\x60\n]+\x60|["'\x60]?[^\s"'\x60&,;)]+)`;

/** Values that the words before them say are secret. The first group stays. */
const LABELLED = [
  new RegExp(String.raw`(${NAME}["'*]{0,2} ?[:=]\*{0,2} ?)(?![$<{\[])${VALUE}`, "gi"),
  new RegExp(String.raw`(--[\w-]{0,30}${NAME} )(?![$<{\[-])${VALUE}`, "gi"),
  new RegExp(String.raw`(${NAME} (?:is )?)(?![$<{\[/~])(?=\S{0,40}\d)(?=\S{6})${VALUE}`, "gi"),
  /(\b(?:Bearer|Authorization: ?(?:Basic|Token)) )(?![$<{[])[\w.~+/=-]{8,}/gi,
  /(:\/\/[^\s/:@]{0,100}:)[^\s/]{1,200}(?=@)/g,
  /(\s(?:-u|--user) [^\s:]{1,100}:)(?!\$)\S+/g,
  /([?&](?:key|sig|signature|auth|code)=)(?![$<{[])[^\s&"')]{8,}/gi,
  /(hooks\.slack\.com\/\w+\/|discord(?:app)?\.com\/api\/webhooks\/|\/bot\/v2\/hook\/)[\w/-]+/g,
];

/** Where the secrets of a text are, in order. Those that overlap are one. */
export function secretsIn(text: string): Span[] {
  const found = [TOKENS, ...LABELLED].flatMap((pattern) =>
    [...text.matchAll(pattern)].map(({ 0: whole, 1: label = "", index }) => ({
      start: index + label.length,
      // The full stop of a sentence is no part of the value before it.
      end: index + whole.length - Number(/.\.$/.test(whole.slice(label.length))),
    })),
  );
  const secrets: typeof found = [];
  for (const span of found.sort((a, b) => a.start - b.start)) {
    const last = secrets.at(-1);
    if (last && span.start < last.end) last.end = Math.max(last.end, span.end);
    else secrets.push(span);
  }
  return secrets;
}

export const maskSecrets = (text: string): string =>
  applyEdits(
    text,
    secretsIn(text).map((span) => replace(span, MASK)),
  );

/** A copy of plain data with the secrets of every string masked. */
export function maskSecretsInData<T>(data: T): T {
  const seen = new Map<string, string>();
  const copy = (value: unknown): unknown => {
    if (typeof value === "string") return remember(seen, value, () => maskSecrets(value));
    if (Array.isArray(value)) return value.map(copy);
    if (typeof value !== "object" || value === null) return value;
    const fields: Record<string, unknown> = { ...value };
    for (const key in fields) fields[key] = copy(fields[key]);
    return fields;
  };
  return copy(data) as T;
}
