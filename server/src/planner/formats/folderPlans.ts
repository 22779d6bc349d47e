import { remember } from "../../base/memo";
import { Refusal } from "../../base/refusal";
import { at } from "../../base/text/span";
import { enforce, enforceSize, LimitExceeded, limits } from "../limits";
import type { FolderFormat, Member } from "./format";
import type { ReaderFinding } from "./model";
import type { TaskList } from "./taskList";
import { shifted, SourceMap } from "./sourceMap";
import { InvalidSyntax } from "./tree";
import { baseName, type PlanWorkspace, withoutRefusals } from "./workspace";

/** Of a folder that is past the limit, only so many files are read, to see whether it is a plan at all. */
const SAMPLE = 100;

interface MemberText {
  readonly path: string;
  readonly text: string;
  /** Why it could not be read. */
  readonly refusal?: Refusal;
}

interface ParsedMember extends MemberText {
  readonly parsed?: unknown;
}

/** The last parse of each member of each plan, so that an edit costs the parse of one file. */
export class ParseCache {
  private readonly byFolder = new Map<string, ReadonlyMap<string, ParsedMember>>();

  /** Forgets the members that the folder no longer has. */
  parse(format: FolderFormat, folder: string, members: readonly MemberText[]): ParsedMember[] {
    const before = this.byFolder.get(folder);
    const parsed = members.map((member) => {
      if (member.refusal) return member;
      const known = before?.get(member.path);
      return known?.text === member.text ? known : parseMember(format, member);
    });
    const readable = parsed.filter((_, index) => !members[index]?.refusal);
    this.byFolder.set(folder, new Map(readable.map((member) => [member.path, member])));
    return parsed;
  }
}

function parseMember(format: FolderFormat, member: MemberText): ParsedMember {
  try {
    enforceSize(member.text);
    return { ...member, parsed: format.parse(member.text, member.path) };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { ...member, refusal: error };
  }
}

/** The files of a plan, before they are parsed. */
export interface FolderPlan {
  readonly sources: SourceMap;
  /** It may throw for a plan that is past a limit. */
  read(cache: ParseCache): TaskList;
}

/** Undefined if the folder holds no such plan. The text of `document` beats the workspace's, which may lack it. */
export function openFolderPlan(
  format: FolderFormat,
  folder: string,
  workspace: PlanWorkspace,
  document?: MemberText,
): FolderPlan | undefined {
  const listed = format.memberFolders
    .map((name) => (name ? `${folder}/${name}` : folder))
    .flatMap((inner) => workspace.list(inner).map((name) => `${inner}/${name}`))
    .filter((path) => path !== document?.path && format.folderOfMember(path) === folder);
  const count = listed.length + Number(document !== undefined);
  const worthReading = count > limits.tasks ? listed.slice(0, SAMPLE) : listed;
  const texts = worthReading.flatMap((path) => readMember(workspace, path) ?? []);
  if (document) texts.push(document);
  if (!texts.some(({ text, path }) => format.suspects(text, path))) return undefined;

  const members = inNaturalOrder(texts);
  const sources = new SourceMap(members, folder);
  const read = (cache: ParseCache): TaskList => {
    enforce("tasks", count, at(0));
    const parsed = cache.parse(format, folder, members);
    const placed = sources.files.map(({ path, text, start, end }, index): Member<unknown> => ({
      path,
      text,
      start,
      end,
      parsed: parsed[index]?.parsed,
    }));
    const list = format.assemble(placed, folder, listingOnce(withoutRefusals(workspace)));
    const broken = placed.flatMap((member, index) => {
      const refusal = parsed[index]?.refusal;
      return refusal ? brokenMemberFinding(member, refusal) : [];
    });
    return { ...list, findings: [...broken, ...(list.findings ?? [])] };
  };
  return { sources, read };
}

/** Each member may ask what lies beside it, and a listing of the disk costs as much as the folder is large. */
function listingOnce(workspace: PlanWorkspace): PlanWorkspace {
  const listings = new Map<string, readonly string[]>();
  return { ...workspace, list: (folder) => remember(listings, folder, () => workspace.list(folder)) };
}

function readMember(workspace: PlanWorkspace, path: string): MemberText | undefined {
  try {
    const text = workspace.read(path);
    return text === undefined ? undefined : { path, text };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { path, text: "", refusal: error };
  }
}

/** By file name, with numbers in their order and the same in every locale: `task-2`, `task-2.1`, `task-10`. */
function inNaturalOrder(members: readonly MemberText[]): MemberText[] {
  const padded = (name: string): string => name.toLowerCase().replace(/\d+/g, (digits) => digits.padStart(12, "0"));
  return members
    .map((member) => ({ member, key: `${padded(baseName(member.path).replace(/\.md$/i, ""))}\0${member.path}` }))
    .sort((a, b) => (a.key < b.key ? -1 : 1))
    .map(({ member }) => member);
}

function brokenMemberFinding({ path, start }: Member<unknown>, refusal: Refusal): ReaderFinding {
  const isPlaced = refusal instanceof InvalidSyntax || refusal instanceof LimitExceeded;
  const consequence = "so this task and what depends on it are not scheduled";
  return {
    code: refusal instanceof LimitExceeded ? "limit_exceeded" : "invalid_syntax",
    severity: "error",
    span: shifted(isPlaced ? refusal.span : at(0), start),
    message: isPlaced
      ? refusal.message.replace("so nothing is planned", consequence)
      : `OrchPlan ${refusal.message}, ${consequence}.`,
    subjects: [baseName(path)],
  };
}
