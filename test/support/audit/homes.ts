// The files of a home folder, for the machine in memory or for a scratch folder.

export const skill = (name, body = "Do the work.", front = "") =>
  `---\nname: ${name}\ndescription: Does ${name}.\n${front}---\n\n${body}\n`;

/** An automation.toml. A field that is `undefined` is left out. */
export function automation(fields) {
  const defaults = { version: 1, status: "ACTIVE", rrule: "FREQ=DAILY;BYHOUR=9;BYMINUTE=0", cwds: ["~/shop"] };
  return Object.entries({ ...defaults, updated_at: 1_700_000_000_000, ...fields })
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => `${key} = ${JSON.stringify(value)}\n`)
    .join("");
}

export const codexTask = (id, prompt, fields = {}) => ({
  [`~/.codex/automations/${id}/automation.toml`]: automation({ id, prompt, ...fields }),
  "~/shop/README.md": "",
});

export const codexSkill = (name, body?, front?) => ({ [`~/.codex/skills/${name}/SKILL.md`]: skill(name, body, front) });

export const claudeSkill = (name, body?, front?) => ({
  [`~/.claude/skills/${name}/SKILL.md`]: skill(name, body, front),
});

export const CLAUDE_REGISTRY = "~/.config/Claude/claude-code-sessions/a/b/scheduled-tasks.json";

export const claudeTask = (id, prompt, fields = {}, registry = CLAUDE_REGISTRY) => ({
  [`~/.claude/scheduled-tasks/${id}/SKILL.md`]: skill(id, prompt),
  [registry]: JSON.stringify({
    scheduledTasks: [{ id, cronExpression: "0 9 * * *", enabled: true, cwd: "~/shop", ...fields }],
  }),
  "~/shop/README.md": "",
});

/** The same files, by paths relative to the home folder. */
export const relative = (files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [path.replace("~/", ""), text]));

/** A prompt with a character that each scheduler or shell treats specially. */
export const AWKWARD = `Say "it's 100%" in C:\\new\\\\%, $HOME and 日本語.`;
