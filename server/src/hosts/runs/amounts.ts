// The numbers of a run, as flags and git's configuration write them.
import { Refusal } from "../../base/refusal";

const SECONDS_PER_UNIT = new Map([
  ["", 1],
  ["s", 1],
  ["m", 60],
  ["h", 3600],
]);
const LONGEST_TIMER_MS = 2 ** 31 - 1;

export const wholeNumberFrom = (least: number) => (value: string) => {
  if (/^\d{1,6}$/.test(value) && Number(value) >= least) return Number(value);
  throw new Refusal(`Give a whole number from ${least}.`);
};

export function milliseconds(value: string): number {
  const [, amount, unit = ""] = /^(\d+(?:\.\d+)?)([smh]?)$/.exec(value) ?? [];
  const total = Math.ceil(Number(amount) * (SECONDS_PER_UNIT.get(unit) ?? 1) * 1000);
  if (total > 0) return Math.min(total, LONGEST_TIMER_MS);
  throw new Refusal("Give a time such as 90s, 20m or 2h.");
}

/** Zero stands for no budget. */
export function dollars(value: string): number {
  if (/^(\$?(\d+\.?\d*|\.\d+))?$/.test(value)) return Number(value.replace("$", ""));
  throw new Refusal("Give an amount in dollars, such as 5 or 0.50.");
}
