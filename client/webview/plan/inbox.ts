import type { ToWebview } from "../../../server/src/protocol/preview";

type PlanMessage = Exclude<ToWebview, { type: "graph" }>;

/** The last message of each type. An answer stays until its successor arrives, so nothing blinks while typing. */
export type Inbox = { readonly [Message in PlanMessage as Message["type"]]?: Message };

/** Names the list on show. */
export const subjectOf = ({ plan }: Inbox): string => `${plan?.uri ?? ""}#${plan?.preview.list ?? 0}`;

export function receive(inbox: Inbox, message: PlanMessage): Inbox {
  if (message.type !== "plan") return { ...inbox, [message.type]: message };
  const kept = subjectOf({ plan: message }) === subjectOf(inbox) ? inbox : {};
  return { ...kept, plan: message, cursor: message.cursor ?? kept.cursor };
}
