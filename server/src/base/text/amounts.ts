// Time, tokens and money, in few characters.

const twoDigits = (count: number): string => String(count).padStart(2, "0");

/** As in "42s", "3m 07s", "2h 05m" and "3d 4h". */
export function formatDuration(milliseconds: number): string {
  const seconds = Math.max(0, Math.floor(milliseconds / 1000));
  const [minutes, hours] = [Math.floor(seconds / 60), Math.floor(seconds / 3600)];
  if (minutes === 0) return `${seconds}s`;
  if (hours === 0) return `${minutes}m ${twoDigits(seconds % 60)}s`;
  return hours < 24 ? `${hours}h ${twoDigits(minutes % 60)}m` : `${Math.floor(hours / 24)}d ${hours % 24}h`;
}

/** As in "950 tokens", "48k tokens" and "1.2M tokens". */
export function formatTokens(count: number): string {
  if (count < 1000) return `${count} tokens`;
  const thousands = Math.round(count / 1000);
  return thousands < 1000 ? `${thousands}k tokens` : `${(count / 1_000_000).toFixed(1)}M tokens`;
}

export const formatDollars = (dollars: number): string =>
  dollars > 0 && dollars < 0.005 ? "<$0.01" : `$${dollars.toFixed(2)}`;

/** The cost where the agent gives one, and otherwise the tokens. */
export const formatUsage = (usage: { inputTokens: number; outputTokens: number; cost?: number }): string =>
  usage.cost === undefined ? formatTokens(usage.inputTokens + usage.outputTokens) : formatDollars(usage.cost);
