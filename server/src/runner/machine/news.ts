// The events that are worth telling, in words. The terminal and the editor's notifications both come from here.
import { plural, series, shorten } from "../../base/text/words";
import type { Denial } from "../../protocol/agents";
import type { Question, RunNews } from "../../protocol/run";
import type { DonePhase, RunEvent, TaskEvent } from "./events";
import type { JournalState, Message, TaskEntry } from "./state";

const LONGEST_QUOTE = 2_000;

type News = Pick<RunNews, "kind" | "id" | "text">;

export function newsOf(before: JournalState, after: JournalState, event: RunEvent): News | undefined {
  switch (event.kind) {
    case "noted":
      return { kind: "note", text: event.text };
    case "halted":
      return { kind: "halted", text: event.text };
    case "limitMet":
      return { kind: "paused", text: `${event.agent} has met a usage limit. ${pauseText(event.until)} ${event.text}` };
    case "runnerEnded":
      return { kind: "runnerEnded", text: "The runner has ended." };
    case "baseChecked":
      return after.queue.base.kind === "failing" ? { kind: "note", text: baseFailureText(after) } : undefined;
    case "reopened":
      return undefined;
    default: {
      const entry = "key" in event && before.tasks.get(event.key);
      const news = entry && newsOfTask(entry, after.base, event);
      return news ? { ...news, id: entry.id } : undefined;
    }
  }
}

function newsOfTask({ id, phase, dialogue }: TaskEntry, base: string, event: TaskEvent): News | undefined {
  const denied = dialogue.denials.length > 0 ? ` ${denialsText(dialogue.denials)}` : "";
  switch (event.kind) {
    case "takenUp":
      if ("holder" in phase) return undefined;
      return { kind: "started", text: `${id} ${dialogue.attempts > 0 ? "goes on" : "started"}.` };
    case "sentBack": {
      const cause = causeOf(event.message);
      return cause === undefined ? undefined : { kind: "sentBack", text: `${id} goes back to its agent. ${cause}` };
    }
    case "asked":
      return { kind: "asking", text: `${id} ${questionText(event.question)}${denied}` };
    case "reviewAsked": {
      const objection = event.objection === undefined ? "" : ` ${shorten(event.objection, LONGEST_QUOTE)}`;
      return { kind: "review", text: `${id} waits for your review.${objection}` };
    }
    case "failed":
      return { kind: "failed", text: `${id} failed. ${event.failure.text}${denied}` };
    case "finished":
      // One sentence tells of all that earlier runs have landed.
      if (event.reason === "marked" || (event.isFound && phase.kind === "idle")) return undefined;
      return { kind: "landed", text: landingText(id, base, event) };
    default:
      return undefined;
  }
}

function causeOf(message: Message): string | undefined {
  if (message.kind === "failure") return message.failure.text;
  if (message.kind === "objection") return `The reviewer objects: ${shorten(message.text, LONGEST_QUOTE)}`;
  return message.kind === "reworded" ? "Its text has changed since the agent saw it." : undefined;
}

export function landingText(id: string, base: string, done: Pick<DonePhase, "reason" | "commit" | "changed">): string {
  const { reason, commit, changed } = done;
  if (reason === "merged" || commit === undefined) return `${id} is done. Its work is on ${base} already.`;
  if (reason === "unchanged") return `${id} needed no change, which ${commit.slice(0, 7)} records on ${base}.`;
  return `${id} landed on ${base} as ${commit.slice(0, 7)}, with ${plural(changed.length, "file")}.`;
}

/** As it reads after the task's id. */
export function questionText({ text, claims }: Question): string {
  const files = claims.map(({ path, reason }) => (reason ? `${path} (${shorten(reason, 200)})` : path));
  const grant = `needs your permission to change ${series(files, "and", 8)}.`;
  if (text === undefined) return grant;
  return `${claims.length > 0 ? `${grant} It ` : ""}asks: ${shorten(text, LONGEST_QUOTE)}`;
}

export function denialsText(denials: readonly Denial[]): string {
  const named = series(denials.map(({ text }) => `\`${shorten(text, 100)}\``));
  const command = denials.find(({ kind }) => kind === "command")?.text;
  const prefix = command && /^[\w./-]+( [a-z][\w:-]*)?/.exec(command)?.[0];
  return `Its agent was denied ${named}.${prefix ? ` --allow "${prefix}" would allow such a command.` : ""}`;
}

export const pauseText = (until: string): string =>
  `Its tasks go on by themselves at ${until.slice(0, 16).replace("T", " ")} UTC.`;

export function baseFailureText({ base, queue }: JournalState): string {
  if (queue.base.kind !== "failing") return "";
  const { failure, followsUncheckedWork } = queue.base;
  return followsUncheckedWork
    ? `${base} has work that came unchecked, and now fails. ${failure.text}`
    : `${base} fails as it stands, so work lands only if it mends that. ${failure.text}`;
}
