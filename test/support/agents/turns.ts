// Turns of an agent, without a run around them.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { agentNamed } from "../../../server/src/hosts/agents";
import { takeTurn as overAcp } from "../../../server/src/hosts/agents/acp/takeTurn";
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
  // `agentNamed` loads this driver by `import()`, which Mocha's hook for TypeScript does not see.
  const result = await (name.startsWith("acp:") ? overAcp(name.slice(4), turn) : agentNamed(name).takeTurn(turn));
  return { ...result, activities, log: readFileSync(turn.log, "utf8") };
}

export const following = ({ conversation }, message = "Once more.") => ({ followUp: { conversation, message } });
