const shellWord = (text: string): string =>
  /^[\w:.@/~-]+$/.test(text) ? text : `'${text.replace(/\s+/g, " ").replaceAll("'", "'\\''")}'`;

export const auditCommand = (keys: readonly string[]): string => ["orchplan audit", ...keys.map(shellWord)].join(" ");

export const repairCommand = (key: string, skill?: string): string =>
  `orchplan repair ${shellWord(key)}${skill === undefined ? "" : ` --skill ${shellWord(skill)}`} --prompt-file FILE`;
