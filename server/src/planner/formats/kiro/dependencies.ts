import { appendTo, unique } from "../../../base/collections";
import { remember } from "../../../base/memo";
import type { Token } from "../../../base/text/span";
import { enforce } from "../../limits";
import { type DependencyPhrase, dependencyPhrases, unreadDependency } from "../dependencyWords";
import type { ReaderFinding } from "../model";
import { type Item, lineageOf, proseOf } from "./items";

const NUMBER = String.raw`\d{1,6}(?:\.\d{1,6}){0,8}[a-z]?`;
/** A number that opens the list or follows a separator. "Python 3.11" is none, nor is "2 tables". */
const REFERENCE = new RegExp(
  String.raw`(?:^|[,&+]|\band)[\s*\x60[]*(tasks? )?(${NUMBER})(?: ?[-–] ?(${NUMBER}))?(?![\w%]|\.\d)( (?!and\b)\p{L})?`,
  "dgiu",
);

/** One number or range, as written, with the tasks that it stands for. */
interface Reference {
  readonly span: Token;
  readonly targets: readonly Item[];
}

/** Kiro has no field for dependencies, but files say "_Depends on: 1.2_". A group's number stands for its tasks. */
export function readDependencies(leaves: readonly Item[]): {
  dependsOn: Map<Item, Token[]>;
  findings: ReaderFinding[];
} {
  const leavesById = new Map<string, Item[]>();
  for (const leaf of leaves) for (const { id } of lineageOf(leaf)) if (id) appendTo(leavesById, id.value, leaf);
  const findings: ReaderFinding[] = [];
  const stated = new Map<Item, Reference[]>();
  let count = 0;

  const referencesIn = ({ object }: DependencyPhrase): Reference[] =>
    [...object.value.matchAll(REFERENCE)].flatMap(
      ({ 1: taskWord, 2: first = "", 3: last = first, 4: noun, indices }) => {
        const [from, to] = [leavesById.get(first)?.[0], leavesById.get(last)?.at(-1)];
        if (!from || !to || (noun && !taskWord && !first.includes("."))) return [];
        const start = object.start + (indices?.[2]?.[0] ?? 0);
        const span = { value: first, start, end: start + first.length };
        return { span, targets: leaves.slice(leaves.indexOf(from), leaves.indexOf(to) + 1) };
      },
    );

  const statedBy = (item: Item): Reference[] =>
    remember(stated, item, () =>
      proseOf(item)
        .flatMap(dependencyPhrases)
        .filter(({ standsAlone, isLoose, object }) => standsAlone && (!isLoose || /^tasks? \d/i.test(object.value)))
        .flatMap((phrase) => {
          const references = referencesIn(phrase);
          const numbers = [...phrase.object.value.matchAll(REFERENCE)].length;
          if (!item.done && references.length < Math.max(numbers, 1))
            findings.push(unreadDependency(phrase, "Depends on: 1.1"));
          return references;
        }),
    );

  const dependsOn = new Map<Item, Token[]>();
  for (const leaf of leaves) {
    const tokens = lineageOf(leaf)
      .flatMap(statedBy)
      .flatMap(({ span, targets }) => {
        enforce("dependencies", (count += targets.length), span);
        // A task that waits for its own group waits for the tasks above it.
        const others = targets.includes(leaf) ? targets.slice(0, targets.indexOf(leaf)) : targets;
        return unique(others.flatMap(({ id }) => id?.value ?? [])).map((value) => ({ ...span, value }));
      });
    dependsOn.set(leaf, tokens);
  }
  return { dependsOn, findings };
}
