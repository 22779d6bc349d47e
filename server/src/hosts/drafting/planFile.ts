// Where a draft goes. It never replaces a file.
import { accessSync, constants, lstatSync, mkdirSync, statSync, writeFileSync } from "node:fs";
import { dirname, extname, resolve } from "node:path";
import { Refusal } from "../../base/refusal";
import { reasonOf } from "../node/textFile";

const exists = (path: string): boolean => lstatSync(path, { throwIfNoEntry: false }) !== undefined;

/** `tasks.md`, or else `tasks-2.md`, and so on. */
export function freeNameLike(path: string): string {
  const extension = extname(path);
  let name = path;
  for (let number = 2; exists(name); number++) name = `${path.slice(0, -extension.length)}-${number}${extension}`;
  return name;
}

/** Asked before the agent starts, so that its work is not paid for in vain. */
export function requireWritable(path: string): void {
  if (!/\.(md|markdown)$/i.test(path)) throw new Refusal(`A plan is markdown, so the name ${path} must end in .md.`);
  try {
    if (exists(path)) throw new Error("it exists, and a draft replaces no file. Give --out another name");
    let folder = dirname(resolve(path));
    while (!exists(folder) && dirname(folder) !== folder) folder = dirname(folder);
    if (!statSync(folder).isDirectory()) throw new Error(`${folder} is not a folder`);
    accessSync(folder, constants.W_OK);
  } catch (error) {
    throw new Refusal(`cannot write ${path}: ${reasonOf(error)}`, { cause: error });
  }
}

/** The name that it got, which differs from `path` if a file has appeared there meanwhile. */
export function writeNewFile(path: string, text: string): string {
  try {
    const name = freeNameLike(path);
    mkdirSync(dirname(name), { recursive: true });
    writeFileSync(name, text, { flag: "wx" });
    return name;
  } catch (error) {
    throw new Refusal(`cannot write ${path}: ${reasonOf(error)}.`, { cause: error });
  }
}
