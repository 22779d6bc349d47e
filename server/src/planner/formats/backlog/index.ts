import { groupBy, unique } from "../../../base/collections";
import { remember } from "../../../base/memo";
import { insert, replace } from "../../../base/text/edit";
import { at, spanOf, type Token } from "../../../base/text/span";
import { quote } from "../../../base/text/words";
import type { FolderFormat, Member } from "../format";
import { frontMatterOf, OPENING } from "../frontMatter";
import { frontMatterEditor } from "../frontMatterEditor";
import { findingsOfMember, unreadableTask } from "../members";
import { normalizeId, type SourceTask, sourceTask } from "../model";
import { taskList } from "../taskList";
import { setYamlStatus } from "../ticking";
import { baseName, parentOf, type PlanWorkspace } from "../workspace";
import { canonicalId, type Config, configOf, stateOfStatus } from "./config";
import { namedBy, parseTaskFile, type TaskFile } from "./taskFile";

const MEMBER = /^((?:.*\/)?\.?backlog)\/(?:tasks|completed)\/[a-z]+-[^/]+\.md$/i;
const PRIORITIES = ["high", "medium", "low"];

/** The `backlog` folder is one list, and each file in its `tasks` and `completed` one task. */
export const backlog: FolderFormat<TaskFile> = {
  kind: "backlog-md",
  label: "Backlog.md",
  globs: ["**/{backlog,.backlog}/{tasks,completed}/*.md"],
  example: 'front matter with an id and a status, in a file such as "backlog/tasks/task-1 - Title.md"',
  traits: { scopesAreWritten: true },
  markDone(file, span, workspace) {
    const { lastStatus } = configOf(parentOf(parentOf(file.path)), workspace);
    const status = /^\w[\w ]*$/.test(lastStatus) ? lastStatus : JSON.stringify(lastStatus);
    if (OPENING.test(file.text)) return setYamlStatus(status)(file, span);
    return { path: file.path, text: `---\nid: ${namedBy(file.path).id}\nstatus: ${status}\n---\n${file.text}` };
  },

  // Backlog.md keeps the time in UTC, to the minute, after the date of creation.
  markUpdated(text, now) {
    const fields = frontMatterOf(text)?.fields;
    const line = `updated_date: '${now.toISOString().slice(0, 16).replace("T", " ")}'`;
    const [old, before] = [fields?.get("updated_date"), fields?.get("created_date") ?? fields?.get("status")];
    if (old) return [replace(old, line)];
    return before ? [insert(before.end, (text.includes("\r\n") ? "\r\n" : "\n") + line)] : [];
  },

  folderOfMember: (path) => MEMBER.exec(path)?.[1],
  folderMeantBy: (path) => /^((?:.*\/)?\.?backlog)(?:\/tasks)?\/?$/i.exec(path)?.[1],
  memberFolders: ["tasks", "completed"],
  suspects: (text) => OPENING.test(text) && /^id:/m.test(text) && /^status:/m.test(text),
  parse: parseTaskFile,
  assemble,
};

type TaskMember = Member<TaskFile>;

const writtenId = ({ parsed, path }: TaskMember): string => parsed?.id.value ?? namedBy(path).id;

/** The tasks of one folder, and the ids by which they find each other. */
class Board {
  private readonly holders: Map<string, TaskMember[]>;
  /** The same by each way in which an id is written, since most are asked for several times. */
  private readonly holdersByWrittenId = new Map<string, TaskMember[]>();
  private readonly parents: Set<TaskMember>;

  constructor(
    members: readonly TaskMember[],
    readonly config: Config,
  ) {
    this.holders = groupBy(members, (member) => canonicalId(writtenId(member), config));
    this.parents = new Set(members.flatMap(({ parsed }) => (parsed?.parent ? this.holdersOf(parsed.parent) : [])));
  }

  holdersOf(id: string): TaskMember[] {
    return remember(this.holdersByWrittenId, id, () => this.holders.get(canonicalId(id, this.config)) ?? []);
  }

  /** As the first task that has the id writes it. */
  spelling(id: string): string {
    const [first] = this.holdersOf(id);
    return first ? writtenId(first) : id;
  }

  /** The tool does not order a parent and its subtasks, but as rivals the subtasks go first. */
  rankOf(member: TaskMember): number {
    const priority = PRIORITIES.indexOf(member.parsed?.priority ?? "");
    return 2 * (priority < 0 ? PRIORITIES.indexOf("medium") : priority) + Number(this.parents.has(member));
  }
}

function assemble(members: readonly TaskMember[], folder: string, workspace: PlanWorkspace) {
  const board = new Board(members, configOf(folder, workspace));
  const files = new Map(members.map((member) => [toTask(member, board, folder), member]));
  const editor = frontMatterEditor({
    key: "dependencies",
    of(task) {
      const file = files.get(task);
      return file?.parsed && { file, entries: file.parsed.dependencies };
    },
    spell: (id) => board.spelling(id),
  });
  return taskList({
    kind: backlog.kind,
    span: { start: 0, end: members.at(-1)?.end ?? 0 },
    anchor: at(0),
    name: baseName(folder),
    tasks: [...files.keys()],
    findings: [...files].flatMap(([task, member]) => findingsOfMember(member, task)),
    exactIds: true,
    unread: ["assignees, labels, milestones and dates"],
    editor,
  });
}

function toTask(member: TaskMember, board: Board, folder: string): SourceTask {
  const { parsed, path, start } = member;
  const idFor = (written: string): string => normalizeId(board.spelling(written));
  const placed = (token: Token, value = token.value): Token => ({
    value,
    start: start + token.start,
    end: start + token.end,
  });
  const completedPath = `${folder}/completed/${baseName(path)}`;
  const recordFiles = unique([path, completedPath]);
  if (!parsed) {
    const task = { ...unreadableTask(member, idFor(writtenId(member))), recordFiles };
    return path === completedPath ? { ...task, state: "done" } : task;
  }

  const stated = path === completedPath ? "done" : stateOfStatus(parsed.status, board.config);
  const ambiguous = stated === "open" && parsed.dependencies.find(({ value }) => board.holdersOf(value).length > 1);
  const scopeIsInferred = parsed.modifiedFiles.length === 0;
  const scope = !scopeIsInferred ? parsed.modifiedFiles : stated === "done" ? [] : parsed.mentionedPaths();
  return sourceTask({
    span: spanOf(member),
    head: spanOf(placed(parsed.title)),
    id: placed(parsed.id, idFor(parsed.id.value)),
    title: parsed.title.value,
    description: parsed.description,
    workstream: parsed.parent && board.holdersOf(parsed.parent)[0]?.parsed?.title.value,
    scope: scope.map((entry) => ({ ...entry, ...placed(entry) })),
    scopeIsInferred,
    dependsOn: parsed.dependencies.map((entry) => placed(entry, idFor(entry.value))),
    state: ambiguous ? "held" : stated,
    heldBecause: ambiguous
      ? `It depends on ${quote(ambiguous.value)}, which is the id of several tasks.`
      : stated === "held"
        ? `Its status is ${quote(parsed.status)}.`
        : undefined,
    priority: board.rankOf(member),
    recordFiles,
  });
}
