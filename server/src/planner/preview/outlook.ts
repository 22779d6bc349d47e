import { largest } from "../../base/collections";
import { bestFirst, tryIdeas, type Advice } from "../insight/advice";
import { replan, type Plan } from "../schedule/plan";
import type { Fix } from "../rules/rule";
import type { Offer, Outlook } from "../../protocol/preview";

const CAPS = [1, 2, 3, 4, 5, 6, 8, 12, 16, 24, 32];
/** How many bars fit the chart. */
const MOST_CAPS = 8;

/** Pauses after each schedule, so that its caller can serve keystrokes in between or give up. */
export function* outlookOf(plan: Plan, offerOf: (fix: Fix) => Offer): Generator<undefined, Outlook> {
  const trials: (Advice | undefined)[] = [];
  for (const trial of tryIdeas(plan)) {
    trials.push(trial);
    yield;
  }

  const wavesWith = (cap: number) => replan(plan, { cap }).top.waves;
  const enough = largest(wavesWith(Infinity).map((wave) => wave.length));
  const fewer = CAPS.filter((cap) => cap < enough);
  // A wide plan skips some of the small numbers to reach the large ones.
  const spread =
    fewer.length < MOST_CAPS ? fewer : fewer.filter((cap) => cap !== 5 && cap !== 6 && cap !== 12 && cap !== 24);
  const caps = [];
  for (const cap of enough === 0 ? [] : [...spread, enough]) {
    yield;
    caps.push({ cap, waves: wavesWith(cap).length });
  }

  const advice = bestFirst(trials).map(({ task, sentence, before, after, fix }) => ({
    task: task?.id,
    text: `${sentence}.`,
    before,
    after,
    offer: fix && offerOf(fix),
  }));
  return { advice, caps };
}
