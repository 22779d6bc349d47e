// Drives a program that takes its prompt on standard input, and prints one JSON event on each line.
import { quote } from "shell-quote";
import { programPath } from "../node/programPath";
import { lineReader } from "../process/lines";
import { noteInLog } from "../process/logs";
import { runCommand } from "../process/runCommand";
import type { Agent, Turn, TurnResult } from "./driver";
import type { TurnEnding } from "../../protocol/agents";
import { eventIn, type Fields } from "./fields";
import { Transcript } from "./transcript";
import { commandOptionsOf, endingOf, firstLineOf, writeScratchFile } from "./turns";

/** These would crowd the error itself out of the last lines. The log has them. */
const STACK_FRAME = /^ +at /;

export interface StreamReader {
  readonly onEvent: (event: Fields) => void;
  /** The error with which the turn ended, in the program's words. */
  readonly error: () => string | undefined;
  /** For a turn that went badly: the ending, if the task is not to blame. `said` is the error or the last output. */
  readonly excuse: (said: string, status: number | undefined) => TurnEnding | undefined;
}

export interface Launch {
  readonly turn: Turn;
  readonly model?: string;
  /** The conversation that is to go on. */
  readonly conversationId?: string;
}

export interface StreamingProgram {
  readonly name: string;
  readonly givesCost: boolean;
  readonly whyUnusable?: (checkout: string, env: NodeJS.ProcessEnv) => string | undefined;
  readonly argumentsFor: (launch: Launch) => string[];
  /** Its standard input, such that the message reaches the model as text, and no command or mention in it acts. */
  readonly inputFor: (message: string, turn: Turn) => string;
  readonly readerFor: (transcript: Transcript) => StreamReader;
}

export const streamingAgent = (name: string, program: StreamingProgram, model?: string): Agent => ({
  name,
  keepsConversation: true,
  givesCost: program.givesCost,
  canBeHeldToReading: true,
  whyUnusable: (checkout) => Promise.resolve(find(program, checkout, process.env).whyUnusable),
  async takeTurn(turn) {
    const { path, whyUnusable } = find(program, turn.checkout, turn.env);
    if (path === undefined) return new Transcript(turn).result({ kind: "unusable", text: whyUnusable });
    const result = await runProgram(program, path, turn, model);
    // Each of the programs fails before it names the conversation, if it no longer has it.
    const isLost = turn.followUp !== undefined && result.conversation === undefined && result.ending.kind === "failed";
    if (!isLost) return { conversation: turn.followUp?.conversation, ...result };
    noteInLog(turn.log, "The conversation could not be continued, so a new one begins.");
    return runProgram(program, path, { ...turn, followUp: undefined }, model);
  },
});

type Found = { path: string; whyUnusable?: undefined } | { path?: undefined; whyUnusable: string };

function find(program: StreamingProgram, checkout: string | undefined, env: NodeJS.ProcessEnv): Found {
  const path = programPath(program.name, env.PATH ?? env.Path ?? "");
  if (path === undefined) {
    return { whyUnusable: `${program.name} is not on the PATH. Install it, or choose another agent.` };
  }
  const whyUnusable = checkout === undefined ? undefined : program.whyUnusable?.(checkout, env);
  return whyUnusable === undefined ? { path } : { whyUnusable };
}

/** Only paths, ids and flags are among the words, so none holds a quotation mark. All else goes through files. */
const commandLineOf = (words: string[]): string =>
  process.platform === "win32" ? words.map((word) => `"${word}"`).join(" ") : quote(words);

async function runProgram(program: StreamingProgram, path: string, turn: Turn, model?: string): Promise<TurnResult> {
  const { conversation, message = turn.prompt } = turn.followUp ?? {};
  const transcript = new Transcript(turn, conversation?.usage);
  const reader = program.readerFor(transcript);
  const stderr = lineReader((line) => {
    if (!STACK_FRAME.test(line)) transcript.prints(line);
  });
  const stdout = lineReader((line) => {
    const event = eventIn(line);
    if (event) reader.onEvent(event);
    else transcript.prints(line);
  });
  const words = program.argumentsFor({ turn, model, conversationId: conversation?.id });
  const exit = await runCommand(commandLineOf([path, ...words]), {
    ...commandOptionsOf(turn),
    env: { ...turn.env, ORCHPLAN_BRIEF: writeScratchFile(turn, "brief.md", turn.prompt) },
    inputFile: writeScratchFile(turn, "input", program.inputFor(message, turn)),
    listeners: { stdout: stdout.push, stderr: stderr.push },
  });
  stdout.end();
  stderr.end();

  const error = reader.error();
  if (error) transcript.prints(error);
  const result = transcript.result(endingOf(exit));
  const wentBadly = exit.kind === "failed" || (exit.kind === "passed" && error !== undefined);
  if (!wentBadly) return result;
  const failure: TurnEnding = error ? { kind: "failed", text: `ended with "${firstLineOf(error)}"` } : result.ending;
  return { ...result, ending: reader.excuse(error ?? result.output, exit.status) ?? failure };
}
