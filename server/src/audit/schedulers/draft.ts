import { nearest } from "../../base/text/nearest";
import { quote, series } from "../../base/text/words";
import { resolvePath } from "../files";
import type { Machine, Source } from "../machine";
import { bodyStartOf, frontMatterOf } from "../reading/frontMatter";
import { type Origin, startOf, verbatim } from "../reading/passage";
import { textAt } from "../reading/values";
import { cronSchedule } from "../schedule/cron";
import { rruleSchedule } from "../schedule/rrule";
import type { AgentName, SavedTask, SchedulerFinding } from "../task";

const AGENTS = ["codex", "claude", "openclaw"] as const;

interface Field {
  readonly value: string;
  readonly at: Origin;
}

/** Read by line, since a cron expression that starts with `*` is not YAML. A value may be quoted, or have a comment. */
function fieldOf(source: Source, name: string): Field | undefined {
  const line = new RegExp(
    String.raw`^["']?${name}["']?[ \t]*:[ \t]*((["']).*?\2(?=[ \t]*(?:#|$))|[^\s#](?:[ \t]*[^\s#]|#)*)`,
    "dim",
  );
  const match = line.exec(source.text.slice(0, bodyStartOf(source.text)));
  const [start, end] = match?.indices?.[1] ?? [];
  if (start === undefined || end === undefined) return undefined;
  const written = source.text.slice(start, end);
  const value = textAt(frontMatterOf(source.text)?.fields, name) ?? (match?.[2] ? written.slice(1, -1) : written);
  return { value: value.trim(), at: { source, start, end } };
}

/** The agent that `written` names, or that it is a slip or a longer name of. */
function agentMeantBy(written: string): AgentName | undefined {
  const name = written.toLowerCase();
  const [near] = nearest(name, AGENTS, 2);
  return AGENTS.find((agent) => name.includes(agent) || agent === near);
}

/** Other documents have a `scheduler` too, such as notes on training a model, and those are left alone. */
export const isDraft = (source: Source): boolean =>
  agentMeantBy(fieldOf(source, "scheduler")?.value ?? "") !== undefined;

function unknownScheduler({ value, at }: Field): SchedulerFinding {
  const meant = agentMeantBy(value);
  const advice = meant ? `Did you mean ${quote(meant)}?` : `Write ${series(AGENTS, "or")}.`;
  const message = `A draft cannot be checked for the scheduler ${quote(value)}. ${advice}`;
  return { code: "task_unreadable", at, message };
}

/** A prompt that is being prepared. Its front matter may give `scheduler`, `schedule`, `cwd` and `model`. */
export function draftTask(machine: Machine, source: Source, workspace: string): SavedTask {
  const start = bodyStartOf(source.text);
  const [scheduler, rule, cwd, model] = ["scheduler", "schedule", "cwd", "model"].map((name) => fieldOf(source, name));
  const agent = scheduler ? agentMeantBy(scheduler.value) : "codex";
  const id = machine.path.basename(source.file, ".md");
  return {
    owner: "draft",
    id,
    name: id,
    state: "paused",
    at: startOf(source),
    prompt: agent && verbatim(source, start),
    saved: { answer: "no", evidence: "It is a draft: no scheduler holds it yet." },
    schedule:
      rule &&
      (/FREQ=/i.test(rule.value)
        ? rruleSchedule(rule.value, machine.timeZone, machine.now())
        : cronSchedule(rule.value, machine.timeZone)),
    scheduleAt: rule?.at,
    destinations: [{ folder: resolvePath(machine, workspace, cwd?.value ?? "."), at: cwd?.at ?? startOf(source) }],
    launch: { agent: agent ?? "codex", model: model?.value },
    schedulerFindings: scheduler && scheduler.value.toLowerCase() !== agent ? [unknownScheduler(scheduler)] : [],
    settings: source.text.slice(0, start),
    repair: "it is a draft",
  };
}
