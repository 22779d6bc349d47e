import { originOf } from "../reading/passage";
import { UNKNOWN } from "../shell/value";
import type { Check } from "./check";

/** In `codex exec "Run $triage"`, the shell takes the skill's name for a variable, and the agent never sees it. */
export const swallowedSkills: Check = function* ({ task: { prompt, launch }, chains }) {
  if (!prompt || !launch.headless) return;
  for (const { index } of prompt.text.matchAll(new RegExp(UNKNOWN, "g"))) {
    const promptSpan = { start: index, end: index + UNKNOWN.length };
    const { source, start } = originOf(prompt, promptSpan);
    const [written, name = ""] = /^\$([a-z][\w-]*)/.exec(source.text.slice(start, start + 100)) ?? [];
    if (!written || new RegExp(`(?<![\\w$/-])${name}(=| in )`).test(source.text)) continue;
    if (!chains.some(({ environment }) => environment.named(name).length > 0)) continue;
    const message = `The shell takes ${written} for a variable, so the agent is never told of that skill. Write \\${written}, or use single quotes.`;
    yield { code: "skill_missing", at: { source, start, end: start + written.length }, promptSpan, message };
  }
};
