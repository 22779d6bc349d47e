import { enforce } from "../../limits";
import { at, type Span, type Token } from "../../../base/text/span";
import { quote, series } from "../../../base/text/words";
import { suppressionsOf } from "../checklist";
import { headingOf, scanLines, textSpan } from "../markdownLines";
import { pathsInCommands, pathsInValues } from "../../paths/mentionedPaths";
import type { Format } from "../format";
import { normalizeId, type ReaderFinding, sourceTask } from "../model";
import { taskList } from "../taskList";
import { unreadDependencyKeys } from "../recordFindings";
import { setYamlStatus } from "../ticking";
import { fieldOf, idOf, itemsOf, tokenOf, unreadKeys, type Value } from "../tree";
import { workOf } from "./hierarchy";
import { dependenciesOf, type Issue, type IssueDependency, priorityOf, targetOf, wordOf } from "./issue";
import { invalidSlice, isLabelled, type Section, sectionsOf, unreadSections } from "./sliceSections";
import { parseYaml } from "./yamlTree";

const FRONT_MATTER = /^\s*---[^\S\r\n]*[\r\n]+(?:[^-\r\n].*[\r\n]+){0,40}?schema_version\s*:\s*["']?(\w*)/di;
const ID_KEY = /^ *id *:/im;
const TITLE_KEY = /^ *title *:/im;
const SLICE_KEY = /^ *(status|issue_type|parent_id|dependencies|scope|verification) *:/im;
const STATUSES = ["open", "in_progress", "blocked", "deferred", "closed"];
const READ =
  "id title status issue_type priority parent_id description scope location verification subtasks dependencies";

const isNamedSlices = (path: string): boolean => /(^|\/)slices\.md$/i.test(path);

/** `SLICES.md`. Most files of that name are prose, so the name alone is not enough. */
export const slices: Format = {
  kind: "slices",
  label: "SLICES.md",
  globs: ["**/SLICES.md"],
  example: 'headings such as "## Title (id)", each above fenced YAML, in SLICES.md',
  traits: { scopesAreWritten: true, readsDisableComments: true, triagesWorkUnderWay: true },
  markDone: setYamlStatus("closed"),

  suspects: (text, path) => isNamedSlices(path) || FRONT_MATTER.test(text.slice(0, 4000)),

  read(text, path) {
    const lines = scanLines(text);
    const version = FRONT_MATTER.exec(text.slice(0, 4000));
    const has = (key: RegExp, { yaml }: Section): boolean => key.test(text.slice(yaml.start, yaml.end));
    const blocks = sectionsOf(lines).filter(
      (each) => has(ID_KEY, each) || (has(TITLE_KEY, each) && (isLabelled(each) || has(SLICE_KEY, each))),
    );
    const sections = blocks.filter(({ isFirst }) => isFirst);
    if (!(version && isNamedSlices(path)) && !sections.some((each) => isLabelled(each) && has(ID_KEY, each))) return [];

    sections.forEach(({ heading }, index) => enforce("tasks", index + 1, textSpan(heading)));

    const findings: ReaderFinding[] = [];
    const [start, end] = version?.indices?.[1] ?? [0, 0];
    if (version && version[1] !== "1") {
      const message = "Only schema_version 1 is known, so the file is read as that. Check that the plan is right.";
      findings.push(invalidSlice({ start, end }, message, "schema_version"));
    }
    const records: Value[] = [];
    const issues = sections.map((section) => {
      enforce("sliceCharacters", section.yaml.end - section.yaml.start, textSpan(section.heading));
      const record = parseYaml(text, section.yaml);
      records.push(record);
      return toIssue(section, record, findings);
    });
    const tasks = workOf(issues, { parentsAreWork: false, emptyContainersBlock: false });
    const span = { start: 0, end: text.length };
    const title = lines.find((line) => headingOf(line) !== undefined);
    return [
      taskList({
        kind: "slices",
        span,
        anchor: title ? textSpan(title) : at(0),
        tasks,
        suppressions: suppressionsOf(lines, tasks, span),
        findings: [
          ...findings,
          ...unknownParents(issues),
          ...unreadSections(lines, blocks, new Set(issues.flatMap(({ task }) => task.id?.value ?? []))),
          ...records.flatMap((record) => unreadDependencyKeys(record)),
        ],
        unread: [...(tasks.length < issues.length ? ["parent slices"] : []), ...unreadKeys(records, READ.split(" "))],
      }),
    ];
  },
};

function toIssue({ heading, end }: Section, record: Value, findings: ReaderFinding[]): Issue {
  const head = textSpan(heading);
  const [, name = "", label] = /^(.*?)(?:\(([^()]+)\))?$/.exec(headingOf(heading) ?? "") ?? [];
  const id = idOf(fieldOf(record, "id")) ?? { ...head, value: normalizeId(label ?? name) };
  const report = (span: Span, message: string): void => void findings.push(invalidSlice(span, message, id.value));
  for (const key of ["id", "title"].filter((each) => !tokenOf(fieldOf(record, each))))
    report(head, `This slice has no ${key}, so the heading's is used. Add ${quote(key)} to its YAML.`);

  const status = wordOf(record, "status") ?? "open";
  if (!STATUSES.includes(status)) {
    const message = `${quote(status)} is not a status, so ${quote(id.value)} counts as open. Use ${series(STATUSES, "or", Infinity)}.`;
    report(fieldOf(record, "status") ?? head, message);
  }
  const links = dependenciesOf(record);
  for (const { type, target } of links)
    if (target && !type) report(target, `This dependency has no type, so it blocks ${quote(id.value)}. Give it one.`);

  const tokens = (key: string): Token[] => itemsOf(fieldOf(record, key)).flatMap((item) => tokenOf(item) ?? []);
  const title = tokenOf(fieldOf(record, "title")) ?? { ...head, value: name.trim() };
  const texts = [...tokens("description"), ...tokens("subtasks")];
  const [scope, location] = [tokens("scope").flatMap(splitPaths), tokens("location").flatMap(splitPaths)];
  const validation = tokens("verification").flatMap(splitLines);
  const named = [...location, ...pathsInValues([title, ...texts])];
  return {
    task: sourceTask({
      span: { start: head.start, end },
      head,
      id,
      title: title.value,
      description: texts.map(({ value }) => value).join("\n") || undefined,
      scope: scope.length > 0 ? scope : named.length > 0 ? named : pathsInCommands(validation),
      scopeIsInferred: scope.length === 0,
      location,
      validation,
      state: status === "closed" ? "done" : status === "in_progress" ? "under-way" : "open",
      priority: priorityOf(record),
    }),
    containerKind: wordOf(record, "issue_type") === "epic" ? "epic" : undefined,
    parent: idOf(fieldOf(record, "parent_id")),
    blockers: links.filter((link) => gates(link) || !link.target).map(targetOf),
    awaitsChildrenOf: [],
    related: links.filter((link) => !gates(link)).flatMap(({ target }) => target ?? []),
  };
}

const gates = ({ type }: IssueDependency): boolean => type === undefined || type === "blocks";

const splitAt = (separator: RegExp) => (token: Token) =>
  token.value.split(separator).flatMap((part) => (part.trim() ? { ...token, value: part.trim() } : []));
const splitLines = splitAt(/\n/);
const splitPaths = splitAt(/\n|, /);

function unknownParents(issues: readonly Issue[]): ReaderFinding[] {
  const ids = new Set(issues.map(({ task }) => task.id?.value));
  return issues.flatMap(({ task: { id }, parent }) => {
    if (!id || !parent || ids.has(parent.value)) return [];
    const message = `No slice has the id ${quote(parent.value)}, so ${quote(id.value)} is planned without a parent. Correct the id or remove it.`;
    return invalidSlice(parent, message, id.value);
  });
}
