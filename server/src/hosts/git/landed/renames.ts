// The names that a plan had before.
import { fieldsOf, gitAnswer, linesOf } from "../git";
import type { Repository } from "../site";

export interface FormerName {
  readonly path: string;
  /** The commits after the rename, in which the name means another plan. */
  readonly later: ReadonlySet<string>;
}

/** Goes back as far as `oldest`. A folder is followed through its first file. A copy is another plan. */
export async function formerNamesOf(
  { anyFolder }: Repository,
  tip: string,
  plan: string,
  oldest: string,
): Promise<FormerName[]> {
  const ask = async (...args: string[]) => (await gitAnswer(anyFolder, ["--literal-pathspecs", ...args])) ?? "";
  const [file] = fieldsOf(await ask("ls-tree", "-r", "-z", "--name-only", "--full-tree", tip, "--", plan));
  if (file === undefined) return [];
  const depth = file.split("/").length - plan.split("/").length;
  const flags = ["-z", "--follow", "--name-status", "--diff-filter=ACR", "--no-show-signature", "--format=%H"];
  const fields = fieldsOf(await ask("log", ...flags, `${oldest}..${tip}`, "--", file));
  const names: FormerName[] = [];
  for (let index = 0; fields[index + 1]?.trim().startsWith("R"); index += 4) {
    const parts = fields[index + 2]?.split("/") ?? [];
    const later = new Set(linesOf(await ask("rev-list", `${fields[index]}..${tip}`, "--")));
    names.push({ path: parts.slice(0, parts.length - depth).join("/"), later });
  }
  return names;
}
