import type { ToWebview } from "../../../server/src/protocol/preview";

type PlanMessage = Exclude<ToWebview, { type: "graph" }>;

/** The last message of each type. An answer stays until its successor arrives, so nothing blinks while typing. */
export type LatestMessages = { readonly [Message in PlanMessage as Message["type"]]?: Message };

/** Names the list on show. */
export const subjectOf = ({ plan }: LatestMessages): string => `${plan?.uri ?? ""}#${plan?.preview.list ?? 0}`;

export function receive(latest: LatestMessages, message: PlanMessage): LatestMessages {
  if (message.type !== "plan") return { ...latest, [message.type]: message };
  const kept = subjectOf({ plan: message }) === subjectOf(latest) ? latest : {};
  return { ...kept, plan: message, cursor: message.cursor ?? kept.cursor };
}
