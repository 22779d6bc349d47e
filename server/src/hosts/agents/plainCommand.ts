// Any command line as an agent. It keeps no conversation, so each turn gets the whole prompt.
import { stripVTControlCharacters } from "node:util";
import { decode } from "../node/textFile";
import { lastBytes } from "../process/lines";
import { lastLines } from "../process/logs";
import { runCommand } from "../process/runCommand";
import type { Agent, Turn, TurnResult } from "./driver";
import { commandOptionsOf, endingOf, LONGEST_MESSAGE, writeScratchFile } from "./turns";

export const plainCommand = (command: string): Agent => ({
  name: command,
  keepsConversation: false,
  givesCost: false,
  canBeHeldToReading: false,
  whyUnusable: () => Promise.resolve(undefined),
  takeTurn: (turn) => takeTurn(command, turn),
});

async function takeTurn(command: string, turn: Turn): Promise<TurnResult> {
  const inputFile = writeScratchFile(turn, "brief.md", turn.prompt);
  const message = lastBytes(LONGEST_MESSAGE);
  const showLastLine = (bytes: Buffer): void => {
    const text = lastLines(bytes.subarray(-400).toString()).split("\n").at(-1);
    if (text) turn.onActivity?.({ kind: "other", text });
  };
  const stdout = (bytes: Buffer): void => {
    message.push(bytes);
    showLastLine(bytes);
  };
  const result = await runCommand(command, {
    ...commandOptionsOf(turn),
    env: { ...turn.env, ORCHPLAN_BRIEF: inputFile },
    inputFile,
    listeners: { stdout, stderr: showLastLine },
  });
  return {
    ending: endingOf(result),
    message: stripVTControlCharacters(decode(message.bytes()).text).trim(),
    output: result.output,
    denials: [],
  };
}
