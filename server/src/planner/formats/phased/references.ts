import { appendTo } from "../../../base/collections";
import type { Step } from "./steps";

/** What one entry of a dependency line means. */
export interface StepReference {
  readonly written: string;
  readonly target: Step | undefined;
}

const SEPARATOR = /(\s*[,;]\s*(?:and\s+)?|\s+(?:and|&|\+)\s+)/;
const NOTHING = /^(|none|nothing|n\/a|[-–—])$/;
/** A title may hold separators itself, but not more than this many. */
const MOST_SEPARATORS = 8;

/** Without markup, case and the punctuation around it. */
const nameOf = (text: string): string =>
  text
    .toLowerCase()
    .normalize("NFC")
    .replace(/<!--.*?-->|[*_`"“”\\]/g, "")
    .replace(/\s+/g, " ")
    .replace(/^[\s[#']+|[\s\].:']+$/g, "")
    .replace(/^(task|step|item) #?(?=\d)/, "");

/** Finds the steps that a dependency names: by id, title, the title's bold or leading part, or number. */
export class StepNames {
  /** The surest kind of name first. */
  private readonly kinds = [0, 1, 2, 3].map(() => new Map<string, Step[]>());
  private readonly positions = new Map<Step, number>();

  constructor(steps: readonly Step[], idOf: (step: Step) => string | undefined) {
    for (const step of steps) {
      const { title, mark } = step;
      const [, number, rest] = /^\W*((?:\p{L}+ ?)?\d+(?:\.\d+)*[a-z]?)[\W_]*(.*)/u.exec(title) ?? [];
      const bold = /^(\*\*|__)(.+?)\1/.exec(title)?.[2];
      const leads = [title, rest].map((text) => text?.split(/: | [-–—] | \(/)[0]);
      const names = [[idOf(step)], [title], [bold, number, rest, ...leads], [/\d+/.exec(mark ?? "")?.[0]]];
      this.kinds.forEach((byName, kind) => {
        for (const name of new Set(names[kind]?.map((each) => nameOf(each ?? "")))) appendTo(byName, name, step);
      });
      this.positions.set(step, this.positions.size);
    }
  }

  /** The entries of `text`, which `from` states. The longest run of pieces that names a step is one entry. */
  referencesIn(text: string, from: Step): StepReference[] {
    const pieces = text.split(SEPARATOR);
    const references: StepReference[] = [];
    for (let first = 0; first < pieces.length;) {
      let last = Math.min(first + 2 * MOST_SEPARATORS, pieces.length - 1);
      const written = (): string => pieces.slice(first, last + 1).join("");
      while (last > first && !this.find(written(), from)) last -= 2;
      const target = this.find(written(), from) ?? this.find(withoutRemark(written()), from);
      if (!NOTHING.test(nameOf(withoutRemark(written())))) references.push({ written: written(), target });
      first = last + 2;
    }
    return references;
  }

  /** Of several steps with one name, such as "Write tests", the nearest earlier one is meant. */
  private find(text: string, from: Step): Step | undefined {
    const name = nameOf(text);
    const positionOf = (step: Step): number => this.positions.get(step) ?? 0;
    for (const byName of name ? this.kinds : []) {
      const named = byName.get(name)?.filter((step) => step !== from) ?? [];
      if (named.length > 0) return named.findLast((step) => positionOf(step) < positionOf(from)) ?? named[0];
    }
    return undefined;
  }
}

export const withoutRemark = (text: string): string => text.replace(/\s(\(|[-–—]\s).*/, "");
