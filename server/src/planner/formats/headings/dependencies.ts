import { replace } from "../../../base/text/edit";
import { spanOf, type Token } from "../../../base/text/span";
import { type DependencyClause, dependencyClauses, liesElsewhere } from "../dependencyWords";
import type { Numbering, ReferenceRun } from "../numbering";
import { DEPENDENCIES, type Field, fieldsOf } from "./fields";
import type { Section } from "./sections";

export const NOTHING = /^[\W_]*((none|nothing|no|n\/a|independent)\b|无|なし|없음)|^[\s*_.–—-]*$/i;
export const ALL_BEFORE =
  /\b(all|every(thing)?)\b.{0,20}\b(above|before|previous|prior|earlier|preceding|other|tasks)\b|^\W*all\W*$/i;
/** What follows names tasks that this one does not wait for. */
export const DISCLAIMER = /\b(independent|parallel|concurrent|alongside|unblocks|blocks|not)\b|$/i;
/** "Dependencies" and "Requires" also name packages. */
const SURE_LABEL = /^(depends|blocked)/i;

export interface DependencyLine extends DependencyClause {
  /** Absent for words in the title, such as "(depends on Task 1)". */
  readonly field?: Field;
  /** It proves that the plan states its order. */
  readonly isSure: boolean;
  /** Words that name no task. The task then waits for all before it. */
  readonly unread: readonly Token[];
}

/** The `Depends on:` lines of a task and of its groups. */
export function dependencyLines(section: Section, position: number, numbering: Numbering<Section>): DependencyLine[] {
  const fields = [...section.groups, section].flatMap(({ body }) => fieldsOf(body, DEPENDENCIES));
  const inTitle = dependencyClauses(section.title, section, numbering).map((clause): DependencyLine => ({
    ...clause,
    unread: [],
    isSure: false,
  }));
  const lines = fields.flatMap((field) => {
    const isSureLabel = SURE_LABEL.test(field.label);
    const texts = field.rows.map(({ text }) => text).filter(({ value }) => !NOTHING.test(value));
    const unread: Token[] = [];
    const runs = texts.flatMap((text): ReferenceRun[] => {
      const named = referencesIn(text, isSureLabel);
      const meansAll = ALL_BEFORE.test(text.value);
      if (!meansAll && (named.length > 0 || !isSureLabel)) return named;
      if (!meansAll) unread.push(text);
      return [{ ...spanOf(text), tokens: numbering.between(0, position, text), isNamed: true }];
    });
    if (runs.length === 0 && texts.length > 0) return [];
    const [first, last] = [field.rows[0]?.text, field.rows.at(-1)?.text];
    const value = { start: first?.start ?? field.line.end, end: last?.end ?? field.line.end };
    const emptied = replace(value, first?.value ? "none" : " none");
    return { field, runs, emptied, unread, isSure: isSureLabel || runs.length > 0 };
  });
  return [...inTitle, ...lines];

  /** The first words of a line are references, known or not. Later ones count if they name an earlier task. */
  function referencesIn(text: Token, isSureLabel: boolean): ReferenceRun[] {
    const claimed = { ...text, value: text.value.slice(0, text.value.search(DISCLAIMER)) };
    return numbering.runsIn(claimed, section).flatMap((run) => {
      const rest = text.value.slice(run.end - text.start, run.end - text.start + 100);
      if (liesElsewhere(rest)) return [];
      const leads = run.start - text.start < 5 && /^[\W_]*$/.test(text.value.slice(0, run.start - text.start));
      const positions = run.tokens.map(({ value }) => numbering.positionOf(value));
      const isList = isSureLabel && /^[\W_]*($|\()/.test(rest);
      if (leads && (run.isNamed || isList || positions.some((each) => each !== undefined))) return run;
      const tokens = run.tokens.filter((_, index) => (positions[index] ?? Infinity) < position);
      const isLettered = tokens.every(({ value }) => /^[a-z]/.test(value));
      return tokens.length > 0 && (run.isNamed || isLettered) ? { ...run, tokens } : [];
    });
  }
}
