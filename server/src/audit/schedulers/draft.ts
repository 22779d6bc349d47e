import { Refusal } from "../../base/refusal";
import { resolvePath } from "../files";
import type { Machine, Source } from "../machine";
import { frontMatterOf } from "../reading/frontMatter";
import { type Origin, startOf, verbatim } from "../reading/passage";
import { textAt } from "../reading/values";
import { cronSchedule } from "../schedule/cron";
import { rruleSchedule } from "../schedule/rrule";
import type { SavedTask } from "../task";

const AGENTS = ["codex", "claude", "openclaw"] as const;

/** A prompt that is being prepared. Its front matter may give `scheduler`, `schedule`, `cwd` and `model`. */
export function draftTask(machine: Machine, source: Source, workspace: string): SavedTask {
  const front = frontMatterOf(source.text);
  const start = front?.bodyStart ?? 0;
  const head = source.text.slice(0, start);
  // Read by line, since a cron expression that starts with `*` is not YAML.
  const field = (name: string): { value: string; at: Origin } | undefined => {
    const match = new RegExp(`(?<=^${name}:[ \\t]*)\\S.*`, "m").exec(head);
    if (!match) return undefined;
    const at = { source, start: match.index, end: match.index + match[0].length };
    return { value: textAt(front?.fields, name) ?? match[0].trim().replace(/^(["'])(.*)\1$/, "$2"), at };
  };
  const [scheduler, rule, cwd] = ["scheduler", "schedule", "cwd"].map(field);
  const agent = AGENTS.find((name) => name === (scheduler?.value.toLowerCase() ?? "codex"));
  if (!agent) throw new Refusal(`${source.file}: "scheduler" must be one of ${AGENTS.join(", ")}`);
  const id = machine.path.basename(source.file, ".md");
  return {
    owner: "draft",
    id,
    name: id,
    state: "paused",
    at: startOf(source),
    prompt: verbatim(source, start),
    saved: { answer: "no", evidence: "It is a draft: no scheduler holds it yet." },
    schedule:
      rule &&
      (/FREQ=/i.test(rule.value)
        ? rruleSchedule(rule.value, machine.timeZone, machine.now())
        : cronSchedule(rule.value, machine.timeZone)),
    scheduleAt: rule?.at,
    destinations: [{ folder: resolvePath(machine, workspace, cwd?.value ?? "."), at: cwd?.at ?? startOf(source) }],
    launch: { agent, model: field("model")?.value },
    settings: head,
    repair: "it is a draft",
  };
}
