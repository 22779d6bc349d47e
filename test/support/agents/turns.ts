// Turns of an agent, without a run around them.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { agentNamed } from "../../../server/src/hosts/agents";
import { folderWith } from "../scratch";

export const CHECK = "node check.js";

/** `more` overrides the fields of the turn. The result also has the activities, as "kind: text", and the log. */
export async function turnOf(name: string, folder: string, env, more = {}) {
  const scratch = folderWith();
  const activities = [];
  const turn = {
    prompt: "Write the greeting.",
    folder,
    checkout: folder,
    env,
    access: { kind: "edit", commands: [CHECK] },
    scratch,
    log: join(scratch, "log"),
    onActivity: ({ kind, text }) => activities.push(`${kind}: ${text}`),
    ...more,
  };
  return { ...(await agentNamed(name).takeTurn(turn)), activities, log: readFileSync(turn.log, "utf8") };
}

export const following = ({ conversation }, message = "Once more.") => ({ followUp: { conversation, message } });
