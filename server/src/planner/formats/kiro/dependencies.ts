import { remember } from "../../../base/memo";
import { type Token, touches } from "../../../base/text/span";
import { enforce } from "../../limits";
import { dependencyClauses, dependencyPhrases, unreadDependency } from "../dependencyWords";
import type { ReaderFinding } from "../model";
import { Numbering } from "../numbering";
import { type Item, lineageOf, proseOf } from "./items";

/** Kiro has no field for dependencies, but files say "_Depends on: 1.2_". A group's number stands for its tasks. */
export function readDependencies(leaves: readonly Item[]): { dependsOn: Token[][]; findings: ReaderFinding[] } {
  const numbered = leaves.map((leaf) => {
    const [, ...groups] = lineageOf(leaf);
    return { leaf, id: leaf.id, groupIds: groups.flatMap(({ id }) => id?.value ?? []), section: undefined };
  });
  const numbering = new Numbering(numbered);
  const isKnown = ({ value }: Token): boolean => numbering.positionOf(value) !== undefined;
  const findings: ReaderFinding[] = [];
  const stated = new Map<Item, Token[]>();
  let count = 0;

  const dependsOn = numbered.map((from, position) => {
    const referencesIn = (line: Token, item: Item): Token[] => {
      const phrases = dependencyPhrases(line).filter(({ standsAlone }) => standsAlone);
      if (phrases.length === 0) return [];
      const clauses = dependencyClauses(line, from, numbering, (_token, _run, phrase) =>
        phrases.some((each) => touches(each, phrase)),
      );
      const tokens = clauses.flatMap(({ runs }) => runs.flatMap((run) => run.tokens));
      for (const phrase of item.done ? [] : phrases.filter(({ isLoose }) => !isLoose)) {
        const own = numbering.runsIn(phrase.object, from).flatMap((run) => run.tokens);
        const isRead = tokens.some((token) => touches(token, phrase)) && own.every(isKnown);
        if (!isRead) findings.push(unreadDependency(phrase, "Depends on: 1.1"));
      }
      return tokens.filter(isKnown);
    };
    const tokens = lineageOf(from.leaf).flatMap((item) =>
      remember(stated, item, () => proseOf(item).flatMap((line) => referencesIn(line, item))),
    );
    enforce("dependencies", (count += tokens.length), from.leaf.text);
    // A task that waits for its own group waits for the tasks above it.
    const ownGroups = new Set(tokens.filter(({ value }) => value === from.id?.value).map(({ start }) => start));
    return tokens.filter(({ value, start }) => !ownGroups.has(start) || (numbering.positionOf(value) ?? 0) < position);
  });
  return { dependsOn, findings };
}
