// `orchplan guard` runs before every edit of an agent, so it has a bundle of its own that loads next to nothing.
import { editsIn } from "./hookInput";
import { reasonToDeny } from "./judge";

/** The agents take this status, and only this, for a denial. */
const DENIED = 2;

/** Any fault, the input's or ours, lets the edit pass: `finish` still catches a stray, and some agents deny on any other status. */
export async function guardEdit(): Promise<void> {
  try {
    const reason = await reasonToDeny(editsIn(JSON.parse((await readInput()).replace(/^\uFEFF/, ""))));
    if (reason === undefined) return;
    process.stderr.on("error", () => undefined).write(`${reason}\n`);
    process.exitCode = DENIED;
  } catch {
    process.exitCode = 0;
  }
}

async function readInput(): Promise<string> {
  let text = "";
  for await (const chunk of process.stdin.setEncoding("utf8") as AsyncIterable<string>) text += chunk;
  return text;
}
