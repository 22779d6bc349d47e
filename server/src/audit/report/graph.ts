import { appendTo, unique } from "../../base/collections";
import type { Card, Edge, GraphPage } from "../../protocol/preview";
import { maskSecrets, maskSecretsInData } from "../../base/text/secrets";
import { shorten } from "../../base/text/words";
import { summaryOf } from ".";
import { isUsable } from "../agents/agent";
import { readSkillFile } from "../agents/skillFiles";
import type { LinkTarget } from "../chain/links";
import type { Chain, ChainNode } from "../chain/walk";
import type { TaskFinding } from "../checks/check";
import { isSerious } from "../checks/codes";
import type { Examination, ExaminedTask } from "../examine";
import { textAt } from "../reading/values";
import { clockTime } from "../schedule/schedule";
import { keyOf } from "../task";
import { reportIndexes } from "./findings";
import type { AuditReport, Finding, TaskReport } from "./model";
import { claimsText, withTilde } from "./outline";

export interface ChainPage {
  readonly page: GraphPage;
  /**
   * What each card opens: the place of the `finding` at that index of the report, else a file, else a task's prompt.
   * A broken card has a finding, and so has a task with a warning or an error that its prompt does not show.
   */
  readonly targets: readonly {
    readonly card: string;
    readonly finding?: number;
    readonly file?: string;
    readonly task?: string;
  }[];
}

/** Deeper links share the last column, which keeps a long chain readable. */
const DEEPEST = 4;

/** A card with its column, and with what a click on it opens. */
type PlacedCard = Card & {
  readonly depth: number;
  readonly file?: string;
  readonly task?: string;
  readonly finding?: number;
};

const notesOf = (findings: readonly Pick<Finding, "code" | "severity">[]): string | undefined =>
  unique(findings.filter(isSerious).map(({ code }) => code)).join(", ") || undefined;

function taskCard(task: TaskReport, { findings, scope }: AuditReport): PlacedCard {
  const note = notesOf(findings.filter(({ taskKeys }) => taskKeys.includes(task.key)));
  // The prompt shows the findings that are in it or reached from it, so only the others need a place of their own.
  const outsidePrompt = findings.findIndex(
    (finding) => isSerious(finding) && finding.taskKeys.includes(task.key) && !finding.inPrompt,
  );
  const broken = task.claims.saved === "no" || task.claims.available === "no";
  return {
    id: task.key,
    label: task.id,
    title: task.name,
    tag: task.state === "paused" ? `${task.owner}, paused` : task.owner,
    detail: claimsText(task),
    note,
    state: broken ? "broken" : note ? "warning" : task.state === "paused" ? "muted" : undefined,
    depth: 0,
    task: task.key,
    finding: outsidePrompt < 0 ? undefined : outsidePrompt,
    recentRuns: task.recentRuns.map(({ at, outcome }) => ({
      outcome,
      when: at === undefined ? "The last run" : clockTime(Date.parse(at), scope.timeZone),
    })),
  };
}

/** The card at the far end of a link; none for a link that the audit neither follows nor reports. */
function cardOf(
  { machine }: Chain,
  reached: ReadonlyMap<string, ChainNode>,
  target: LinkTarget,
  reported: boolean,
): Omit<PlacedCard, "depth"> | undefined {
  if (target.kind === "skill") {
    const { name, path, fault } = target.skill;
    const usable = isUsable(target.skill);
    return {
      id: path,
      label: name,
      tag: "skill",
      title: shorten(maskSecrets(textAt(readSkillFile(machine, path).front?.fields, "description") ?? name), 60),
      detail: withTilde(machine.path.dirname(path), machine.home),
      file: path,
      ...(!usable && { state: "broken", note: fault ?? "disabled" }),
    };
  }
  if (target.kind === "file") {
    const { path } = target;
    return reached.has(path)
      ? {
          id: path,
          label: machine.path.basename(path),
          title: "A file",
          detail: withTilde(path, machine.home),
          file: path,
        }
      : undefined;
  }
  if (target.kind === "unseen")
    return {
      id: `unseen ${target.name}`,
      label: target.name,
      title: "A skill",
      note: "not seen from here",
      state: "muted",
    };
  if (!reported) return undefined;
  if (target.kind === "missingFile")
    return {
      id: `missing file ${target.path}`,
      label: machine.path.basename(target.path),
      title: "A file",
      detail: target.path,
      note: target.untracked ? "not tracked by git" : "missing",
      state: "broken",
    };
  const [name, note] =
    target.kind === "ambiguous"
      ? [target.skills[0]?.name ?? "", "several have this name"]
      : [target.name, target.elsewhere ? "moved" : "missing"];
  return { id: `${note} ${name}`, label: name, title: "A skill", note, state: "broken" };
}

function* linksOf(
  { task, chains, findings }: ExaminedTask,
  indexes: ReadonlyMap<TaskFinding, number>,
): Generator<{ card: PlacedCard; edge: Edge }> {
  const ofRules = findings.filter(({ judgedBy }) => judgedBy === undefined);
  for (const chain of chains) {
    const reached = new Map(chain.nodes.slice(1).map((node) => [node.file, node]));
    for (const node of chain.nodes) {
      const from = node.parent ? node.file : keyOf(task);
      if (node.kind === "instructions" && node.depth === 1) {
        const card = {
          id: node.file,
          label: node.label,
          title: "Instructions",
          detail: withTilde(node.file, chain.machine.home),
          file: node.file,
          depth: 1,
        };
        yield { card, edge: { from: keyOf(task), to: node.file, style: "dotted" } };
      }
      for (const { reference, target } of node.links) {
        const finding = ofRules.find(
          (finding) =>
            finding.node?.via === reference ||
            (node.parent
              ? finding.node === node && finding.at.start === reference.start
              : !finding.node && finding.promptSpan === reference),
        );
        const card = cardOf(chain, reached, target, finding !== undefined);
        if (!card || card.id === from) continue;
        const broken = finding && isSerious(finding) && (card.state === "broken" || finding.code === "skill_disabled");
        const style = broken ? "broken" : reference.need === "required" ? "solid" : "dotted";
        yield {
          card: {
            ...card,
            depth: Math.min(node.depth + 1, DEEPEST),
            finding: finding && card.state === "broken" ? indexes.get(finding) : undefined,
          },
          edge: { from, to: card.id, style, description: broken ? finding.message : undefined },
        };
      }
    }
  }
}

/** Tasks, then what they reach by distance. Whatever several tasks share is one card. */
export function chainPageOf(examination: Examination, report: AuditReport): ChainPage {
  const cards = new Map(report.tasks.map((task) => [task.key, taskCard(task, report)]));
  const indexes = reportIndexes(examination);
  const edges = new Map<string, Edge>();
  for (const examined of examination.tasks)
    for (const { card, edge } of linksOf(examined, indexes)) {
      if ((cards.get(card.id)?.depth ?? 0) < card.depth) cards.set(card.id, card);
      if (edges.get(`${edge.from}\0${edge.to}`)?.style !== "broken") edges.set(`${edge.from}\0${edge.to}`, edge);
    }
  const columns = new Map<number, Card[]>();
  for (const card of [...cards.values()].sort((a, b) => a.depth - b.depth)) appendTo(columns, card.depth, card);
  const graph = {
    columns: [...columns].map(([depth, cards]) => ({
      title: ["Saved tasks", "They use"][depth] ?? "Which use",
      cards,
    })),
    edges: [...edges.values()],
    legend: { solid: "needs", dotted: "may use", broken: "broken link" },
  };
  return maskSecretsInData({
    page: { graph, summary: summaryOf(report), empty: "No scheduler on this machine holds an agent task." },
    targets: [...cards.values()].map(({ id, file, task, finding }) => ({ card: id, file, task, finding })),
  });
}
