// Finds the plan in an agent's message, among whatever it says before and after.
import { mentionsSelect } from "../formats/select/marker";
import { EXAMPLE } from "./prompts";

const TITLE = /^# \S/m;
/** An agent may not make a finding go away by silencing it. */
const SILENCING = /[ \t]*<!--\s*orchplan[-_ ]disable\b[^>]*-->/gi;

/** The plan as the text of a file. `prompt` is left out of the message, since a command may echo it. */
export function planIn(message: string, prompt: string): string | undefined {
  const own = withLineFeeds(message).replace(withLineFeeds(prompt).trim(), "");
  const plan = withoutFence(betweenTags(own) ?? own)
    .replace(SILENCING, "")
    .trim();
  return mentionsSelect(plan) && plan !== EXAMPLE ? `${plan}\n` : undefined;
}

const withLineFeeds = (text: string): string => text.replace(/\r\n?/g, "\n");

/** The last pair wins. A message that was cut off has no closing tag, and so no plan. */
function betweenTags(text: string): string | undefined {
  const opening = [...text.matchAll(/(?:^|(?<=[.:!]))[ \t]*<plan>[ \t]*(?=$|#)/gim)].at(-1);
  if (!opening) return undefined;
  const rest = text.slice(opening.index + opening[0].length);
  return rest.slice(0, Math.max(rest.search(/<\/plan>[ \t]*$/im), 0));
}

/** A fence that holds the list is the plan, unless the title stands above it. Chat above the title is left out. */
function withoutFence(text: string): string {
  const lines = text.split("\n");
  const first = lines.findIndex(
    (line) => /^(`{3,}|~{3,})/.test(line) || TITLE.test(line) || /^(use )?\$select/i.test(line),
  );
  const opening = lines[first] ?? "";
  if (TITLE.test(opening)) return lines.slice(first).join("\n");
  const [fence] = /^(`{3,}|~{3,})/.exec(opening) ?? [];
  // Models nest fences of one length, so only the last can be trusted to close the first.
  const last = lines.findLastIndex((line) => line.trimEnd() === fence);
  const inside = lines.slice(first + 1, last).join("\n");
  const isOneBlock = last > first && /^(`+|~+)\s*(markdown|md|text)?\s*$/i.test(opening);
  return isOneBlock && mentionsSelect(inside) ? inside : text;
}
