import { filesUnder, type ProjectFiles } from "../project/projectFiles";
import { tellingWords } from "./renaming";
import type { Task } from "./task";

const MOST_FILES_READ = 20_000;
const MOST_OFFERS = 3;

const stem = (word: string): string => word.replace(/(?<=.{3})(ers?|ing|ed|es|e|s)$/, "");
const stemsOf = (text: string): string[] => tellingWords(text.replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2")).map(stem);

/** Files and folders whose names echo a task's id and title, best first. */
export function likelyPaths(task: Task, files: ProjectFiles): string[] {
  const wanted = new Set(
    stemsOf(`${task.source.id?.value ?? ""} ${task.source.title}`).filter((word) => word.length > 2),
  );
  const hits = (text: string): number => new Set(stemsOf(text).filter((word) => wanted.has(word))).size;
  const scores = new Map<string, number>();
  const consider = (path: string, offer: string): void => {
    if (scores.has(offer)) return;
    const name = path.slice(path.lastIndexOf("/") + 1).replace(/(?<=.)\.\w+$/, "");
    const inName = hits(name);
    // Of two names with the same words, the one with fewer others is closer.
    scores.set(offer, inName > 0 ? hits(path) + inName / stemsOf(name).length : 0);
  };

  // Stems are made of letters and digits only. This spares nearly every path the splitting into words.
  const mayHit = new RegExp([...wanted].join("|"), "iu");
  let read = 0;
  for (const path of wanted.size > 0 ? filesUnder(files) : []) {
    if (++read > MOST_FILES_READ) break;
    if (!mayHit.test(path)) continue;
    for (const { index } of path.matchAll(/\//g)) consider(path.slice(0, index), `${path.slice(0, index)}/**`);
    consider(path, path);
  }
  return [...scores]
    .filter(([, score]) => score > 0)
    .sort(([, a], [, b]) => b - a)
    .slice(0, MOST_OFFERS)
    .map(([path]) => path);
}
