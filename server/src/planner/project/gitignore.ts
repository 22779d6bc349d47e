import ignore, { type Ignore } from "ignore";

/** Never worth a look, whether or not a `.gitignore` says so. */
export const ALWAYS_IGNORED: ReadonlySet<string> = new Set([".git", "node_modules/", ".git/"]);

/** Longer than any path. The library would throw on a pattern many times this long. */
const LONGEST_PATTERN = 4_096;

const rulesOf = (patterns: readonly string[], ignoreCase: boolean): Ignore =>
  ignore({ allowRelativePaths: true, ignoreCase }).add(patterns.filter(({ length }) => length <= LONGEST_PATTERN));

/** The `.gitignore` files that apply in one folder, innermost first. */
export class IgnoreRules {
  static readonly none = new IgnoreRules([]);

  private constructor(private readonly files: readonly { base: string; patterns: Ignore }[]) {}

  /** With the `.gitignore` of `folder` added, if it has one. */
  within(folder: string, gitignore: string | undefined): IgnoreRules {
    if (gitignore === undefined) return this;
    const patterns = rulesOf(gitignore.split(/\r?\n/), false);
    return new IgnoreRules([{ base: folder && `${folder}/`, patterns }, ...this.files]);
  }

  /** `name` ends in `/` if it is a folder. */
  ignores(folder: string, name: string): boolean {
    if (ALWAYS_IGNORED.has(name)) return true;
    const path = folder ? `${folder}/${name}` : name;
    for (const { base, patterns } of this.files) {
      const { ignored, unignored } = patterns.test(path.slice(base.length));
      if (ignored || unignored) return ignored;
    }
    return false;
  }
}

/** A test of paths against patterns in the syntax of `.gitignore`. Both start from the same folder. */
export function matcher(patterns: readonly string[]): (path: string) => boolean {
  // People write `./docs`, which git would never match, and macOS may spell an accent in two parts.
  const written = patterns.map((each) => each.replace(/^(!?)\.\//, "$1/").normalize("NFC"));
  const rules = rulesOf(written, true);
  return (path) => rules.ignores(path.normalize("NFC"));
}
