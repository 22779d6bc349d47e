import type { ToWebview } from "../../../server/src/protocol/preview";

type PlanMessage = Exclude<ToWebview, { type: "graph" }>;

/** The last message of each type. An answer stays until its successor arrives, so nothing blinks while typing. */
export type LatestMessages = { readonly [Message in PlanMessage as Message["type"]]?: Message };

/** Names the list on show. */
export const subjectOf = ({ plan }: LatestMessages): string => `${plan?.uri ?? ""}#${plan?.preview.list ?? 0}`;

export function receive(latest: LatestMessages, message: PlanMessage): LatestMessages {
  if (message.type !== "plan") return { ...latest, [message.type]: message };
  // A page that has just loaded may hear of the run before the plan.
  const kept = !latest.plan || subjectOf({ plan: message }) === subjectOf(latest) ? latest : {};
  return { ...kept, plan: message, cursor: message.cursor ?? kept.cursor };
}
