import { appendTo, unique } from "../../../base/collections";
import type { Token } from "../../../base/text/span";
import { lineToken } from "../checklist";
import type { Numbering } from "../numbering";
import { ALL_BEFORE, DISCLAIMER } from "./dependencies";
import { CONSUMES, fieldsOf, PRODUCES } from "./fields";
import type { Section } from "./sections";

/** The name that each piece of code starts with: `parse` in `parse(text)`, `Order` in `class Order`, `db` in `../db.ts`. */
const namesIn = (text: string): string[] =>
  Array.from(text.matchAll(/`([^`]+)`/g), ([, code = ""]) => nameOf(code)).filter((name) => name.length > 1);

const nameOf = (code: string): string =>
  /^[\w@./-]+\/([\w-]+)[\w.:-]*$/.exec(code)?.[1] ?? /^(?:[a-z]+ ){0,4}([\w$-]+)/i.exec(code)?.[1] ?? "";

/** Follows what tasks hand to one another. It must see them in the order of the file. */
export class Products {
  private readonly producers = new Map<string, number[]>();

  constructor(private readonly numbering: Numbering<Section>) {}

  /** The positions of the earlier tasks that a task names, or whose files and products it says that it consumes. */
  consumedBy(section: Section, position: number, written: readonly Token[]): number[] {
    const textsOf = (pattern: RegExp): Token[] =>
      fieldsOf(section.body, pattern).flatMap(({ rows }) => rows.map(({ text }) => text));
    const consumed = textsOf(CONSUMES);
    const prose = [section.title, ...section.body.filter(({ fence }) => !fence).map(lineToken)];
    const named = prose.flatMap((text) => {
      const isDisclaimed = (start: number): boolean => {
        const before = text.value.slice(Math.max(start - text.start - 25, 0), start - text.start);
        return before.search(DISCLAIMER) < before.length;
      };
      const runs = this.numbering.runsIn(text, section);
      const references = runs.filter(({ isNamed, tokens }) => isNamed || /^[a-z]/.test(tokens[0]?.value ?? ""));
      return references.filter(({ start }) => !isDisclaimed(start)).flatMap(({ tokens }) => tokens);
    });
    const meansAll = consumed.find(({ value }) => ALL_BEFORE.test(value));
    const references = meansAll ? this.numbering.between(0, position, meansAll) : named;
    const positions = [
      ...references.flatMap(({ value }) => this.numbering.positionOf(value) ?? []),
      ...consumed.flatMap(({ value }) => namesIn(value)).flatMap((name) => this.producers.get(name) ?? []),
    ];
    const products = [
      ...textsOf(PRODUCES).flatMap(({ value }) => namesIn(value)),
      ...written.map(({ value }) => nameOf(value)),
    ];
    for (const name of unique(products)) appendTo(this.producers, name, position);
    return unique(positions).filter((each) => each < position);
  }
}
