// Starts an agent that speaks the Agent Client Protocol, for one turn. A later turn loads the session again.
import type { Writable } from "node:stream";
import { setTimeout as pause } from "node:timers/promises";
import { type AnyMessage, client, RequestError, type StopReason } from "@agentclientprotocol/sdk";
import { lineReader } from "../../process/lines";
import { type CommandResult, runCommand } from "../../process/runCommand";
import type { Turn, TurnResult } from "../driver";
import type { TurnEnding } from "../../../protocol/agents";
import { eventIn, fieldsOf, textOf } from "../fields";
import { commandOptionsOf, firstLineOf, withoutLogin, writeScratchFile } from "../turns";
import { Session } from "./session";

/** Long enough for `npx` to fetch an agent. A program that is silent for longer is waiting for something else. */
const GREETING_MS = 120_000;
/** For an agent to store its session and end by itself. */
const FAREWELL_MS = 2_000;
const AUTHENTICATION_REQUIRED = -32000;

export async function takeTurn(command: string, turn: Turn): Promise<TurnResult> {
  const session = new Session(turn);
  const input = pipeToBe();
  const incoming = new TransformStream<AnyMessage, AnyMessage>();
  const toLibrary = incoming.writable.getWriter();
  const outgoing = new WritableStream<AnyMessage>({
    write: async (message) => void (await input.pipe).write(`${JSON.stringify(message)}\n`),
  });
  const connection = client({ name: "orchplan" })
    .onRequest("session/request_permission", ({ params }) => session.onPermissionRequest(params))
    .connect({ readable: incoming.readable, writable: outgoing });

  const stderr = lineReader((line) => session.transcript.prints(line));
  // The library would complain on OrchPlan's own terminal of a line or an update that it does not know.
  const stdout = lineReader((line) => {
    const message = eventIn(line);
    if (message?.jsonrpc !== "2.0") session.transcript.prints(line);
    else if (message.method === "session/update") session.onUpdate(fieldsOf(fieldsOf(message.params).update));
    else if (message.id !== undefined) toLibrary.write(message as AnyMessage).catch(() => undefined);
  });

  const kill = new AbortController();
  const timeout = turn.timeoutMs === undefined ? undefined : AbortSignal.timeout(turn.timeoutMs);
  const leave = (): void => {
    timeout?.removeEventListener("abort", cancel);
    void input.pipe.then((pipe) => pipe.end());
    setTimeout(() => kill.abort(), FAREWELL_MS).unref();
  };
  // An agent that is cancelled may still call that the end of its turn.
  let interruption: TurnEnding | undefined;
  const cancel = (): void => {
    interruption = { kind: turn.signal?.aborted ? "cancelled" : "timedOut" };
    const sessionId = session.transcript.conversationId;
    if (sessionId === undefined) {
      kill.abort();
      return;
    }
    connection.agent.notify("session/cancel", { sessionId }).catch(() => undefined);
    setTimeout(() => kill.abort(), FAREWELL_MS).unref();
  };
  const greeting = setTimeout(() => session.hasAnswered || kill.abort(), GREETING_MS);
  for (const each of [turn.signal, timeout]) each?.addEventListener("abort", cancel);
  if (turn.signal?.aborted) cancel();

  const talk = session
    .converse(connection.agent)
    .catch((error: unknown) => error as Error)
    .finally(leave);
  try {
    const exit = await runCommand(command, {
      ...commandOptionsOf(turn),
      env: { ...turn.env, ...restraintsFor(turn), ORCHPLAN_BRIEF: writeScratchFile(turn, "brief.md", turn.prompt) },
      timeoutMs: undefined,
      signal: kill.signal,
      onInput: input.give,
      listeners: { stdout: stdout.push, stderr: stderr.push },
    });
    stdout.end();
    stderr.end();
    // The library must first read what the agent said last.
    const outcome = await Promise.race([talk, pause(50, undefined)]);
    const ending = interruption ?? endingOf(command, session, outcome, exit);
    return { conversation: turn.followUp?.conversation, ...session.transcript.result(ending) };
  } finally {
    clearTimeout(greeting);
    for (const each of [turn.signal, timeout]) each?.removeEventListener("abort", cancel);
    connection.close();
  }
}

function pipeToBe(): { readonly pipe: Promise<Writable>; readonly give: (pipe: Writable) => void } {
  let give: (pipe: Writable) => void = () => undefined;
  return { pipe: new Promise((resolve) => (give = resolve)), give };
}

/** opencode asks for nothing by default, so a refusal alone would not hold it to reading. */
function restraintsFor({ access, env }: Turn): NodeJS.ProcessEnv {
  if (access.kind === "edit") return {};
  const denied = { edit: "deny", bash: "deny", webfetch: "deny", external_directory: "deny" };
  return { OPENCODE_PERMISSION: JSON.stringify({ ...eventIn(env.OPENCODE_PERMISSION ?? ""), ...denied }) };
}

function endingOf(
  command: string,
  session: Session,
  outcome: StopReason | Error | undefined,
  exit: CommandResult,
): TurnEnding {
  if (outcome === "end_turn") return { kind: "answered" };
  if (typeof outcome === "string") return { kind: "failed", text: `stopped early (${firstLineOf(outcome)})` };
  if (!session.hasAnswered) {
    const what =
      outcome?.message ??
      (exit.kind === "cancelled" ? "it was silent" : `it ${exit.ending.replace("passed", "ended")}`);
    const said = firstLineOf(exit.output);
    const text = `${command} did not answer in version 1 of the Agent Client Protocol: ${what}${said && ` ("${said}")`}. Check the command, and its flag for that protocol.`;
    return { kind: "unusable", text };
  }
  if (!(outcome instanceof RequestError))
    return { kind: "failed", text: `${exit.ending.replace("passed", "ended")} in the middle of its turn` };

  const said = firstLineOf(`${outcome.message} ${textOf(fieldsOf(outcome.data).details)}`);
  session.transcript.prints(said);
  if (outcome.code === AUTHENTICATION_REQUIRED)
    return withoutLogin(command, said, "Start it yourself once, and sign in.");
  if (/\b429\b|(usage|rate).limit/i.test(said)) return { kind: "limited", text: said };
  return { kind: "failed", text: `ended with "${said}"` };
}
