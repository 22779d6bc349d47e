// The audit of a text that is still being typed.
import { Refusal } from "../base/refusal";
import type { Span } from "../base/text/span";
import { quote } from "../base/text/words";
import { AGENTS } from "./agents";
import { isUsable } from "./agents/agent";
import { readSkillFile } from "./agents/skillFiles";
import type { LinkTarget } from "./chain/links";
import type { Code, Severity } from "./checks/codes";
import { type ExaminedTask, examineTask } from "./examine";
import type { Judgement } from "./judging/judgement";
import { withOpinions } from "./judging/opinions";
import type { Machine, Source } from "./machine";
import { discover } from "./schedulers";
import { draftTask, isDraft } from "./schedulers/draft";
import { type Origin, originOf, placeOf, verbatim } from "./reading/passage";
import { textAt } from "./reading/values";
import type { SavedTask } from "./task";

/** All that the editor's features need of one text. Spans count in that text. */
export interface PromptInsight {
  readonly problems: readonly (Span & {
    readonly code: Code;
    readonly severity: Severity;
    readonly message: string;
    /** The fault is in another file, such as a skill, and these words only lead to it. */
    readonly isElsewhere: boolean;
    readonly fix?: Span & { readonly title: string; readonly text: string; readonly certain: boolean };
  })[];
  readonly links: readonly (Span & { readonly files: readonly string[] })[];
  /** Each prompt in the text, and the skills that it can invoke. */
  readonly prompts: readonly (Span & {
    readonly sigil: string;
    readonly skills: readonly { readonly name: string; readonly path: string; readonly description: string }[];
  })[];
}

const filesOf = (target: LinkTarget): string[] =>
  target.kind === "skill"
    ? [target.skill.path]
    : target.kind === "ambiguous"
      ? target.skills.map(({ path }) => path)
      : target.kind === "file"
        ? [target.path]
        : [];

function insightInto(
  { machine, task, chains, findings }: ExaminedTask,
  isEdited: (source: Source) => boolean,
): PromptInsight {
  const here = (origin: Origin | undefined): Span | undefined =>
    origin && isEdited(origin.source) ? { start: origin.start, end: origin.end } : undefined;
  const inPrompt = (span: Span | undefined) => here(span && task.prompt && originOf(task.prompt, span));
  const whole = inPrompt({ start: 0, end: task.prompt?.text.length ?? 0 });
  const skills = new Map(
    chains.flatMap(({ environment }) => environment.skills.filter(isUsable).map((skill) => [skill.name, skill.path])),
  );
  const shown = findings.flatMap(({ code, severity, message, at, promptSpan, fix }) => {
    const span = here(at) ?? inPrompt(promptSpan);
    const fixSpan = inPrompt(fix?.span);
    return span
      ? [
          {
            ...span,
            code,
            severity,
            message,
            isElsewhere: !isEdited(at.source),
            fix: fix && fixSpan && { ...fixSpan, title: fix.title, text: fix.text, certain: fix.certain },
          },
        ]
      : [];
  });
  return {
    // Each destination meets the same fault.
    problems: [
      ...new Map(
        shown.map((finding) => [`${finding.code} ${finding.start} ${finding.fix ? "" : finding.message}`, finding]),
      ).values(),
    ],
    links: chains
      .flatMap(({ nodes }) => nodes[0]?.links ?? [])
      .flatMap(({ reference, target }) => {
        const span = inPrompt(reference);
        return span ? [{ ...span, files: filesOf(target).filter((file) => machine.stat(file)?.kind === "file") }] : [];
      }),
    prompts: whole
      ? [
          {
            ...whole,
            sigil: AGENTS[task.launch.agent].sigil,
            skills: [...skills].map(([name, path]) => ({
              name,
              path,
              description: textAt(readSkillFile(machine, path).front?.fields, "description") ?? "",
            })),
          },
        ]
      : [],
  };
}

/** Refuses a task that has no prompt to show, which would otherwise open as an empty one. */
export function assertHasPrompt({ id, prompt, at, saved, schedulerFindings }: SavedTask): void {
  if (prompt) return;
  const { file, line } = placeOf(at);
  const reason = schedulerFindings?.find(({ code }) => code === "task_unreadable")?.message ?? saved.evidence;
  throw new Refusal(`the prompt of ${quote(id)} cannot be opened. ${reason} See ${file}:${line}`);
}

/** `task` as it would be with `text` for its prompt. */
export function checkPrompt(
  machine: Machine,
  task: SavedTask,
  text: string,
  judgements: readonly Judgement[] = [],
): PromptInsight {
  assertHasPrompt(task);
  const source = { file: "", text };
  const examined = examineTask(machine, {
    ...task,
    prompt: verbatim(source),
    lostPromptFile: undefined,
    schedulerFindings: [],
  });
  return insightInto(withOpinions(examined, judgements), (candidate) => candidate === source);
}

/** The tasks of `owner` as they would be if `source` were saved. */
export async function checkFile(
  disk: Machine,
  workspaces: readonly string[],
  source: Source,
  owner: string,
  judgements: readonly Judgement[] = [],
): Promise<PromptInsight> {
  const isEdited = ({ file }: Pick<Source, "file">) => disk.realPath(file) === disk.realPath(source.file);
  const machine: Machine = {
    ...disk,
    read: (file, maxBytes) =>
      isEdited({ file }) ? { ...disk.read(file, maxBytes), text: source.text } : disk.read(file, maxBytes),
  };
  const tasks =
    owner === "draft"
      ? isDraft(source)
        ? [draftTask(machine, source, workspaces[0] ?? machine.home)]
        : []
      : (await discover(machine, workspaces, owner)).tasks;
  const insights = tasks
    .filter(({ at, prompt }) => isEdited(at.source) || (prompt && isEdited(prompt.origin(0).source)))
    .map((task) => insightInto(withOpinions(examineTask(machine, task), judgements), isEdited));
  return {
    problems: insights.flatMap(({ problems }) => problems),
    links: insights.flatMap(({ links }) => links),
    prompts: insights.flatMap(({ prompts }) => prompts),
  };
}
