import type { TaskState } from "../model";
import { parseYaml } from "../issues/yamlTree";
import { fieldOf, InvalidSyntax, itemsOf, tokenOf } from "../tree";
import { parentOf, type PlanWorkspace } from "../workspace";

export interface Config {
  readonly prefix: string;
  /** The last of the configured statuses, as it is written there. */
  readonly lastStatus: string;
}

export function configOf(folder: string, workspace: PlanWorkspace): Config {
  const beside = `${parentOf(folder)}${folder.includes("/") ? "/" : ""}backlog.config.yml`;
  const text =
    workspace.read(`${folder}/config.yml`) ?? workspace.read(`${folder}/config.yaml`) ?? workspace.read(beside);
  return {
    prefix: setting(text ?? "", "task_prefix")[0]?.toLowerCase() ?? "task",
    lastStatus: setting(text ?? "", "statuses").at(-1) ?? "Done",
  };
}

/** The tool reads each setting on its own, so a fault in one costs no other. */
function setting(text: string, key: string): string[] {
  const lines = new RegExp(String.raw`^${key}:.*(?:[\r\n]+[ \t\]#-].*)*`, "m").exec(text)?.[0];
  try {
    const record = lines === undefined ? undefined : parseYaml(lines, { start: 0, end: lines.length });
    return itemsOf(fieldOf(record, key)).flatMap((item) => tokenOf(item)?.value ?? []);
  } catch (error) {
    if (error instanceof InvalidSyntax) return [];
    throw error;
  }
}

const GIVEN_UP = /won.?t|cancel|reject|abandon|dropped|archived/i;
const HELD = /block|hold|defer|wait|pause|icebox|draft/i;
const UNDER_WAY = /progress|doing|review|testing|^(?:wip|qa|done)$/i;

/** A project names its own statuses, and the tool knows the meaning of the last alone. The words tell the rest. */
export function stateOfStatus(status: string, { lastStatus }: Config): TaskState {
  if (status.toLowerCase() === lastStatus.toLowerCase()) return "done";
  // A last column of "Won't Do" does not make what is "Done" unfinished.
  if (/^done$/i.test(status) && GIVEN_UP.test(lastStatus)) return "done";
  return GIVEN_UP.test(status) || HELD.test(status) ? "held" : UNDER_WAY.test(status) ? "under-way" : "open";
}

/** Ids ignore case and leading zeros, and a bare number has the project's prefix. */
export function canonicalId(id: string, { prefix }: Config): string {
  const [, ownPrefix = prefix, numbers] = /^(?:([a-z]+)-)?(\d+(?:\.\d+)*)$/.exec(id.toLowerCase()) ?? [];
  return numbers === undefined ? id.toLowerCase() : `${ownPrefix}-${numbers.replace(/\b0+(?=\d)/g, "")}`;
}
