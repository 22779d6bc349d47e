import { nth, unique } from "../../base/collections";
import { lineEnd } from "../../base/text/lineEnd";
import type { Token } from "../../base/text/span";
import { noFiles, type ProjectPaths } from "../project/projectFiles";
import { followLinks, isExclusion, literalPart, normalizePath } from "../schedule/paths";
import { pathsInRemark } from "./pathsInText";
import {
  endsPath,
  isPathLike,
  isSpeltLikeFile,
  isWellKnownFile,
  KNOWN_EXTENSIONS,
  mayBeOnePath,
  startsAtUsualRoot,
  unescaped,
  withoutPlace,
  withoutPunctuation,
} from "./spelling";
import { startsRemark, type Word, wordsOf } from "./words";

/** A reader may cut a value down to what an edit would replace. `whole` then has the rest of what was written. */
export type WrittenToken = Token & { readonly whole?: string };

/** What a written scope entry means. */
export interface ScopeReading {
  /** Normalised paths from the project root, globs, exclusions and named locks. */
  readonly paths: string[];
  /** Less likely readings of the entry. They are locked as well, but not shown. */
  readonly alternatives: string[];
  /** Set if a part of the entry was not understood. The entry must then lock everything. */
  unclear?: "placeholder" | "words" | "elsewhere";
  /** What the part that was not understood may have meant. */
  readonly guesses: string[];
}

/** These lock nothing, so a scope that has no other entry counts as missing. */
const NOTHING = /^(n\/a|none|[-–—])$/i;
const PLAIN_PATH = /^[\w./*-]*[\w/*]$/;
/** `...`, `<name>`, `{name}`, `$DIR` and `%DIR%`, but not the `[...slug]` and `$id` of web frameworks. */
const PLACEHOLDER_PART = /(?<!\[)\.{3}|…|<[^>]*>|\{[\w-]*\}|\$\{|\$[A-Z_]{2,}(?![a-z])|%\w+%|\b(?:TBD|X{3,}|N{3,})\b/;
const NAMED_LOCK = /^(?![a-z]:[\\/])([\p{L}\p{N}_-]+):(?!\/\/)(.+)$/iu;
const PATH_CHARACTERS = /^[\p{L}\p{M}\p{N}\p{Extended_Pictographic} _.,/\\*?[\]{}()|!@+$%#&=~^':-]*$/u;
const ABSOLUTE = /^(\/|[a-z]:\/|~\/)/i;
/** People keep checkouts in these places, but not in the hidden folders where programs keep their settings. */
const MAY_HOLD_CHECKOUT = /^(?!(~|([a-z]:)?\/(home|Users)\/[^/]+)\/\.)([a-z]:|~|\/(home|Users|workspaces?|mnt))\//i;
const FILE_AS_FOLDER = new RegExp(String.raw`^(.+?)/[^/]*\w\.(?:${KNOWN_EXTENSIONS})/[^/*]+$`);
/** Of the languages whose imports name a file without its extension. */
const MODULE_EXTENSIONS = ["ts", "tsx", "js", "jsx", "py", "rb", "rs"];
const ADDS_MORE = /^\s*(and|plus|also|\+|&)\s/i;

const PLACEHOLDER_WORD = /^(tb[acd]|todo|all|any|everything|unknown|various|multiple|several|same|ditto|etc|\?+)$/i;
const CONJUNCTION = /^(and|or|and\/or|plus|also|then|to|[&+/•])$/i;
const ACTION =
  /^[*_]*(new|add|create|modify|edit|update|delete|remove|rename|rewrite|tests?|files?|paths?)[*_]*:[*_]*$|^\.$/i;
/** These add nothing to the path beside them: "new file src/a.ts", "everything under src/". */
const FILLER =
  /^(new|add|create|modify|edit|update|delete|remove|rename|move|only|just|the|all|everything|of|in|under|inside|files?|folders?|dir|director(y|ies)|lines?|L?\d+([-–]L?\d+)?)$/i;

/**
 * Reads one written scope entry, of any format. Each word of it becomes a path, or is known to add nothing (a line
 * range, a symbol, a remark), or makes the entry unclear. No word is passed over on a guess.
 */
export function readScopeEntry(written: string, files: ProjectPaths = noFiles): ScopeReading {
  const reader = new ScopeEntryReader(files);
  reader.readEntry(written.replace(/\p{Cf}/gu, "").trim(), false);
  const { reading } = reader;
  // However the entry was understood, no path that can be seen in it stays unlocked.
  if (!PLAIN_PATH.test(written) && !reading.paths.some(isExclusion))
    reading.alternatives.push(...pathsInRemark(written).map(normalizePath).filter(isFileFromRoot));
  return { ...reading, paths: unique(reading.paths) };
}

class ScopeEntryReader {
  readonly reading: ScopeReading = { paths: [], alternatives: [], guesses: [] };

  constructor(private readonly files: ProjectPaths) {}

  readEntry(entry: string, quoted: boolean): void {
    const isOneWord = quoted ? !/[\s;|，；、→>]|\]\(/.test(entry) : !/[\s,;|`"'“‘，；、→（>]|\]\(/.test(entry);
    if (isOneWord || this.isThere(entry)) {
      this.readWord(entry);
      return;
    }
    if (quoted && isQuotedFileName(entry)) {
      this.readNameWithSpaces(entry);
      return;
    }
    const before = this.reading.paths.length;
    const { phrases, notes } = phrasesOf(entry);
    for (const phrase of phrases) this.readPhrase(phrase, phrases.length > 1);
    for (const note of notes) this.readNote(note);
    if (this.reading.paths.length === before) this.reading.unclear ??= "words";
  }

  private readPhrase(phrase: readonly Word[], hasNeighbours: boolean): void {
    if (phrase.length > 1 && isPathWithSpaces(phrase)) {
      this.readNameWithSpaces(phrase.map(({ value }) => value).join(" "));
      return;
    }
    const namesPath = ({ kind, value }: Word): boolean =>
      kind !== "plain" || isPathLike(withoutPlace(withoutPunctuation(value)));
    const hasPath = phrase.some(namesPath);
    for (const word of phrase) {
      // "src/a.ts and tests" may mean a folder, or the file's tests wherever they are.
      const standsForPath = phrase.length === 1 && (!hasNeighbours || this.isThere(word.value));
      if (word.kind !== "plain") this.readEntry(word.value.trim(), true);
      else if (standsForPath || namesPath(word) || NAMED_LOCK.test(word.value)) this.readWord(word.value);
      else if (!(hasPath ? FILLER : /^L?\d+([-–]L?\d+)?$/).test(word.value)) this.reading.unclear ??= "words";
    }
  }

  private readNameWithSpaces(name: string): void {
    this.readWord(name);
    const parts = name.split(/[\s,]+/).filter(isPathLike);
    this.reading.alternatives.push(...parts.map(normalizePath));
  }

  /** A remark locks the paths that it names. One that adds something else, as "(and its tests)" does, is unclear. */
  private readNote(note: string): void {
    const paths = pathsInRemark(note);
    for (const path of paths) this.readWord(path);
    if (paths.length === 0 && ADDS_MORE.test(note)) this.reading.unclear ??= "words";
  }

  private readWord(written: string): void {
    if (NOTHING.test(written) && !this.isThere(written)) return;
    if (PLAIN_PATH.test(written) && !/^([_*]).*\1$|\.\.\.|^\w+$|TBD|XXX|NNN/.test(written)) {
      this.addPath(written);
      return;
    }
    if (isExclusion(written)) return void this.reading.paths.push(normalizePath(written));
    if (this.isThere(written)) {
      this.addPath(written);
      return;
    }

    const word = withoutPunctuation(written).replace(/^file:\/\/(\/(?=[a-z]:))?/i, "");
    if (PLACEHOLDER_WORD.test(word) || PLACEHOLDER_PART.test(withoutPlace(word))) {
      this.addPlaceholder(word);
      return;
    }
    const [, name = "", detail = ""] = NAMED_LOCK.exec(word) ?? [];
    if (name && !isWellKnownFile(name) && !(/^L?\d/.test(detail) && this.isThere(name))) {
      // In "new:src/a.ts" the name is only a label.
      this.reading.alternatives.push(...pathsInRemark(detail).map(normalizePath));
      return void this.reading.paths.push(normalizePath(word));
    }
    if (/^([a-z][\w+-]+:\/\/|@\/)/i.test(word)) {
      this.addElsewhere(normalizePath(word));
      return;
    }

    const path = withoutPlace(word);
    if (word === `${path}…`) this.reading.unclear ??= "placeholder";
    // "src/(a|b).ts" is a regular expression, and no glob.
    if (!PATH_CHARACTERS.test(path) || /\/\([^)]*(\||$)/.test(path)) this.reading.unclear ??= "words";
    else if (path.startsWith("@")) this.addMention(path);
    else this.addPath(path);
    // Up to a bracket that is still being typed, the path is known.
    if (/\{[^}]*$|^[^[]*\]/.test(path)) this.reading.alternatives.push(normalizePath(path.replace(/[{\]].*/, "*")));
    const remark = word.slice(path.length).replace(/^[^\w.]+/, "");
    if (remark) this.readNote(remark);
  }

  /** Agents' chats write a file as `@src/a.ts`, but `@acme/ui` names a package. */
  private addMention(written: string): void {
    const bare = written.slice(1);
    const isMention =
      !this.isThere(written.replace(/\/.*/, "")) && (pathsInRemark(bare).length > 0 || this.isThere(bare));
    this.addPath(isMention ? bare : written);
    this.reading.alternatives.push(normalizePath(isMention ? written : bare));
  }

  private addPath(written: string): void {
    // `lib\_util.py` may be `lib/_util.py` or `lib_util.py`.
    const readings = [unescaped(written), written].map((each) => normalizePath(each.replace(/, (?=[^{}]*\})/g, ",")));
    const path = (written.includes("\\") ? readings.find((each) => this.isThere(each)) : undefined) ?? nth(readings, 0);
    if (/^[^/]*\w\\_[^/]*$/.test(written)) this.reading.alternatives.push(...readings);
    const followed = followLinks(path, this.files);
    const isFromOutside = ABSOLUTE.test(path) || path.startsWith("../");
    if (followed !== undefined && isFromOutside) this.reading.paths.push(followed);
    else if (isFromOutside && this.mayBeInProject(path)) this.addElsewhere(path);
    else this.reading.paths.push(...(followed === undefined || followed === path ? [path] : [path, followed]));
    if (!isFromOutside) this.reading.alternatives.push(...this.otherReadings(path), ...this.modulesMeantBy(written));
  }

  /** Where there is no such folder, "src/parser" may be "src/parser.ts" as an import spells it. */
  private modulesMeantBy(written: string): string[] {
    if (!/^[\w./-]*\/[\w-]+$/.test(written) || this.isThere(written)) return [];
    const paths = MODULE_EXTENSIONS.map((extension) => normalizePath(`${written}.${extension}`));
    return paths.filter((path) => this.files.exists(path));
  }

  /** What a path means if a folder in it is none: "src/a.js/ts" is a choice, and "shop/src/a.ts" starts above the root. */
  private otherReadings(path: string): string[] {
    const [choice, folder] = FILE_AS_FOLDER.exec(path) ?? [];
    if (choice && folder && !this.isThere(choice)) return [folder];
    const [, first = "", rest = ""] = /^([^/]+)\/(.+\/.+)$/.exec(path) ?? [];
    return startsAtUsualRoot(rest) && !startsAtUsualRoot(path) && !this.isThere(first) && this.isThere(rest)
      ? [rest]
      : [];
  }

  /** The list may have been written in another checkout or folder. `/src/a.ts` is only a way to write `src/a.ts`. */
  private mayBeInProject(path: string): boolean {
    if (path.startsWith("../")) return this.tailInProject(path) !== undefined;
    if (!ABSOLUTE.test(path) || startsAtUsualRoot(path) || this.isThere(/^\/([^/]*)/.exec(path)?.[1] ?? ""))
      return false;
    return MAY_HOLD_CHECKOUT.test(path) || this.tailInProject(path) !== undefined;
  }

  private tailInProject(path: string): string | undefined {
    return Array.from(path.matchAll(/\//g), ({ index }) => path.slice(index + 1)).find(
      (tail) => (tail.includes("/") || isSpeltLikeFile(tail)) && this.isThere(literalPart(tail)),
    );
  }

  private addElsewhere(path: string): void {
    this.reading.unclear ??= "elsewhere";
    const tail = this.tailInProject(withoutPlace(path.replace(/^\w+:/, "")));
    if (tail) this.reading.guesses.push(tail);
  }

  private addPlaceholder(word: string): void {
    this.reading.unclear ??= "placeholder";
    const known = normalizePath(`${word.slice(0, Math.max(word.search(PLACEHOLDER_PART), 0))}*`);
    if (known.includes("/")) this.reading.guesses.push(known.replace(/\/\*$/, "/**"));
  }

  private isThere(path: string): boolean {
    return path !== "" && !path.includes("\0") && this.files.exists(normalizePath(path));
  }
}

/** The stretches between separators such as ";" and "and", each of which should name what the task edits, and the remarks. */
function phrasesOf(entry: string): { phrases: Word[][]; notes: string[] } {
  const phrases: Word[][] = [[]];
  const notes: string[] = [];
  let noteEnd = -1;
  for (const word of wordsOf({ value: entry, start: 0 })) {
    const plain = word.kind === "plain" ? word.value : "";
    if (word.start < noteEnd || ACTION.test(plain)) continue;
    const name = plain.replace(/[:：]$/, "");
    const isMark = startsRemark(word) || (plain !== "" && name === "");
    if (word.kind === "aside") notes.push(word.value);
    else if (word.kind === "separator" || CONJUNCTION.test(plain)) phrases.push([]);
    else if (!isMark) phrases.at(-1)?.push(plain ? { ...word, value: name } : word);
    if (isMark ? phrases.at(-1)?.length : name !== plain && isPathLike(name))
      notes.push(entry.slice(word.end, (noteEnd = lineEnd(entry, word.end))));
  }
  return { phrases: phrases.filter((phrase) => phrase.length > 0), notes };
}

/** In quotes, "my docs/x, y.md" is one file, since only its last word could end a path. */
function isQuotedFileName(entry: string): boolean {
  if (!/^[\p{L}\p{N} ,._/-]+$/u.test(entry) || /,.*\//.test(entry) || !isSpeltLikeFile(entry)) return false;
  const words = entry.split(/[ ,]+/);
  return !words.slice(0, -1).some(endsPath) && !words.some((word) => FILLER.test(word) || CONJUNCTION.test(word));
}

/** Without quotes, its first word must start a path or a name. */
function isPathWithSpaces(phrase: readonly Word[]): boolean {
  const words = phrase.map(({ value }) => withoutPlace(value));
  const [first = "", ...rest] = words;
  if (phrase.some(({ kind }) => kind !== "plain") || !mayBeOnePath(words)) return false;
  const isCapitalised = /^\p{Lu}/u.test(first) && !words.some((word) => FILLER.test(word));
  const endsInName = /\/\p{Lu}[^/]*$/u.test(first) && rest.every((word) => /^\p{Lu}/u.test(word));
  return endsInName || ((isPathLike(first) || isCapitalised) && endsPath(words.at(-1) ?? ""));
}

const isFileFromRoot = (path: string): boolean => /^[^*?[{]+\/[^*?[{]+$/.test(path) && isSpeltLikeFile(path);
