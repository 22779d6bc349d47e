import { visitJson } from "../../../base/json";
import { at, type Span, type Token } from "../../../base/text/span";
import { quote } from "../../../base/text/words";
import { enforce } from "../../limits";
import type { Format } from "../format";
import { pathsInValues } from "../../paths/mentionedPaths";
import { type ReaderFinding, type SourceTask, sourceTask } from "../model";
import { taskList } from "../taskList";
import { invalidValue, unreadDependencyKeys } from "../recordFindings";
import { setJsonStatus } from "../ticking";
import { fieldOf, idOf, InvalidSyntax, parseJson, tokenOf, unreadKeys, type Value } from "../tree";
import { workOf } from "./hierarchy";
import { type Issue, type IssueDependency, dependenciesOf, priorityOf, targetOf, wordOf } from "./issue";

const TEXTS = ["description", "design", "acceptance_criteria"];
const READ = ["id", "title", "status", "priority", "issue_type", "dependencies", "defer_until", "pinned", ...TEXTS];
const CONTAINERS = ["epic", "gate", "molecule"];
/** The tool's own records, which `bd ready` leaves out. */
const NO_WORK = ["merge_request", "rig"];
const BLOCKING = [undefined, "blocks", "conditional_blocks"];

/** `.beads/issues.jsonl`: one issue to a line. What is ready is what `bd ready` lists. */
export const beads: Format = {
  kind: "beads",
  label: "beads",
  globs: ["**/.beads/{issues,beads}.jsonl"],
  example: "one issue to a line in .beads/issues.jsonl",
  traits: {},
  markDone: setJsonStatus("closed"),
  closingCommand: ["bd", "close"],

  suspects(text, path) {
    if (/(^|\/)\.beads\/(issues|beads)\.jsonl$/i.test(path)) return true;
    // Only a file of this name may start with something else, such as a comment.
    const record = /\.jsonl$/i.test(path) ? /^[ \t\uFEFF]{0,80}\{\s*".*/m : /^\s*\{\s*".*/;
    const firstLine = record.exec(text)?.[0] ?? "";
    return new Set(firstLine.match(/"(id|title|status|issue_type)"(?=\s*:)/g)).size > 2;
  },

  read(text) {
    const findings: ReaderFinding[] = [];
    const records: Value[] = [];
    for (const line of recordSpans(text)) {
      const record = parseLine(text, line);
      if (isIssue(record)) enforce("tasks", records.push(record), line);
      else if (!record.fields && (record.items ?? record.text))
        findings.push(
          invalidValue(line, "This line is not an issue, so it is in no plan. Write one JSON object to a line."),
        );
    }
    const isDeleted = (record: Value): boolean => wordOf(record, "status") === "tombstone";
    const deleted = new Set(records.filter(isDeleted).flatMap((record) => idOf(fieldOf(record, "id"))?.value ?? []));
    const kept = records.filter((record) => !isDeleted(record));
    const issues = kept.map((record) =>
      toIssue(
        record,
        dependenciesOf(record).filter(({ target }) => !target || !deleted.has(target.value)),
      ),
    );
    return [
      taskList({
        kind: "beads",
        span: { start: 0, end: text.length },
        anchor: at(0),
        tasks: workOf(issues, { parentsAreWork: true, emptyContainersBlock: true }),
        findings: [...findings, ...kept.flatMap(findingsOn)],
        exactIds: true,
        unread: [
          ...CONTAINERS.filter((kind) => issues.some(({ containerKind }) => containerKind === kind)).map(
            (kind) => `${kind}s`,
          ),
          ...unreadKeys(kept, READ),
        ],
      }),
    ];
  },
};

function* recordSpans(text: string): Iterable<Span> {
  for (const { 0: line, index } of text.matchAll(/\S[^\r\n]*/g)) yield { start: index, end: index + line.length };
}

function parseLine(text: string, line: Span): Value {
  try {
    return parseJson(text, line);
  } catch (error) {
    if (!(error instanceof InvalidSyntax) || visitJson(text, {})) throw error;
    throw new InvalidSyntax("JSON Lines", "a value runs over several lines, but each issue must have one line", line);
  }
}

/** An export also holds other records, such as memories. */
const isIssue = (record: Value): boolean => ["id", "title"].some((key) => tokenOf(fieldOf(record, key)));

function findingsOn(record: Value): ReaderFinding[] {
  const findings = unreadDependencyKeys(record);
  const date = tokenOf(fieldOf(record, "defer_until"));
  if (!idOf(fieldOf(record, "id")))
    findings.push(invalidValue(record, 'This issue has no "id", so it is planned under a default one. Give it an id.'));
  if (date && Number.isNaN(Date.parse(date.value)))
    findings.push(
      invalidValue(date, `${quote(date.value)} is not a date, so the issue is held. Write it as 2030-01-31.`),
    );
  return findings;
}

function toIssue(record: Value, dependencies: readonly IssueDependency[]): Issue {
  const id = idOf(fieldOf(record, "id"));
  const title = tokenOf(fieldOf(record, "title"));
  const texts = TEXTS.flatMap((key) => tokenOf(fieldOf(record, key)) ?? []);
  const targets = (test: (type: string | undefined) => boolean): Token[] =>
    dependencies.filter(({ type }) => test(type)).map(targetOf);
  const blockers = targets((type) => BLOCKING.includes(type));
  const isExternal = ({ value }: Token): boolean => value.startsWith("external:");
  return {
    task: sourceTask({
      span: { start: record.start, end: record.end },
      head: title ?? id ?? record,
      id,
      title: title?.value ?? "",
      description: texts.map(({ value }) => value).join("\n\n") || undefined,
      scope: pathsInValues([title, ...texts]),
      scopeIsInferred: true,
      ...stateOf(record, blockers.find(isExternal)),
      priority: priorityOf(record),
    }),
    containerKind: CONTAINERS.find((kind) => kind === wordOf(record, "issue_type")),
    isDeferred: wordOf(record, "status") === "deferred",
    parent: targets((type) => type === "parent_child")[0],
    blockers: blockers.filter((target) => !isExternal(target)),
    awaitsChildrenOf: targets((type) => type === "waits_for"),
    related: targets((type) => ![...BLOCKING, "parent_child", "waits_for"].includes(type)),
  };
}

function stateOf(record: Value, external: Token | undefined): Pick<SourceTask, "state" | "heldBecause" | "heldUntil"> {
  const held = (heldBecause: string) => ({ state: "held", heldBecause }) as const;
  const status = wordOf(record, "status") ?? "open";
  if (status === "closed") return { state: "done" };
  const type = wordOf(record, "issue_type") ?? "";
  if (NO_WORK.includes(type)) return held(`It is a ${type.replace("_", " ")}, which "bd ready" leaves out.`);
  if (status === "in_progress" || status === "hooked") return { state: "under-way" };
  if (status !== "open") return held(`Its status is ${quote(status)}.`);
  if (wordOf(record, "pinned") === "true") return held("It is pinned.");
  if (external) return held(`It waits for ${quote(external.value)}, which lies in another project.`);
  const date = tokenOf(fieldOf(record, "defer_until"))?.value;
  if (date === undefined) return { state: "open" };
  const heldUntil = new Date(date);
  return Number.isNaN(heldUntil.getTime())
    ? held(`It is deferred until ${quote(date)}.`)
    : { state: "open", heldUntil };
}
