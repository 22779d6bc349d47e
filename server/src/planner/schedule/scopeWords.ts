import { lineEnd } from "../../base/text/lineEnd";
import { isSpeltLikeFile, startsAtUsualRoot } from "../formats/fileSpelling";

/** A word of a scope entry, without the quotes or the link around it. */
export interface ScopeWord {
  readonly text: string;
  /** It was in quotes or backticks, so a space may be part of it. */
  readonly quoted: boolean;
}

/** A scope entry taken apart. Every word of the entry is in one of the two. */
export interface ScopeWords {
  /** The stretches between separators such as ";" and "and". Each should name what the task edits. */
  readonly phrases: ScopeWord[][];
  /** Remarks: what stands in parentheses, or after a dash or a colon. */
  readonly notes: string[];
}

const TOKEN = new RegExp(
  [
    String.raw`(?<![^\s(,;])\[(?<label>[^[\]]{1,300})\]\((?<target>[^\s]{1,1000}?)\)(?![^\s).,;:])`,
    String.raw`\*{0,2}\x60(?<code>[^\x60]+)\x60\*{0,2}`,
    String.raw`["“](?<quoted>[^"“”]+)["”]|['‘](?<single>[^'‘’]+)['’](?!\p{L})`,
    String.raw`(?:\((?<aside>(?:[^()]|\([^()]*\))*)\)(?![^\s,;:.]|\.\w)|（(?<wideAside>[^（）]*)）)`,
    String.raw`(?<separator>[\n,;|，；、]|<br\s*\/?>|->|=>|→)`,
    String.raw`(?<word>(?:\{[^\s{}]*(?:, [^\s{}]*)*\}|[@+?*!]\([^\s()]*\)|(?!->|=>|<br)[^\s,;|，；、→（\x60])+)`,
  ].join("|"),
  "gu",
);
const SEPARATOR = /^(and|or|and\/or|plus|also|then|to|[&+/•])$/i;
const STARTS_NOTE = /^([-–—:#]|--|\/\/)$/;
const ACTION =
  /^[*_]*(new|add|create|modify|edit|update|delete|remove|rename|rewrite|tests?|files?|paths?)[*_]*:[*_]*$/i;
/** These add nothing to the path beside them: "new file src/a.ts", "everything under src/". */
const FILLER =
  /^(new|add|create|modify|edit|update|delete|remove|rename|move|only|just|the|all|everything|of|in|under|inside|files?|folders?|dir|director(y|ies)|lines?|L?\d+([-–]L?\d+)?)$/i;

/** Whether a word would be taken for a path wherever it stood. */
export const isPathLike = (word: string): boolean =>
  isSpeltLikeFile(word) || (/[/\\]/.test(word) && /[\p{L}*]/u.test(word) && !SEPARATOR.test(word));

/** In a remark, "read/write" is no path, and `src/api` is one. */
export const isClearlyPath = (word: string): boolean =>
  isSpeltLikeFile(word) || startsAtUsualRoot(word) || /^[^/].*\/(\**|.*\.\w+)$/.test(word);

export const isFiller = ({ text, quoted }: ScopeWord): boolean => !quoted && FILLER.test(text);

export function splitScopeEntry(entry: string): ScopeWords {
  const phrases: ScopeWord[][] = [[]];
  const notes: string[] = [];
  const add = (text: string, quoted: boolean): void => void phrases.at(-1)?.push({ text, quoted });
  let noteEnd = 0;
  const noteFrom = (start: number): void => void notes.push(entry.slice(start, (noteEnd = lineEnd(entry, start))));

  for (const { 0: written, groups = {}, index } of entry.matchAll(TOKEN)) {
    if (index + written.length <= noteEnd) continue;
    const { label, target, separator, word = "" } = groups;
    const quoted = groups.code ?? groups.quoted ?? groups.single;
    const aside = groups.aside ?? groups.wideAside;
    if (label && target) for (const path of pathsOfLink(label, target)) add(path, true);
    else if (quoted) add(quoted.trim(), true);
    else if (aside !== undefined) notes.push(aside);
    else if (separator ?? SEPARATOR.test(word)) phrases.push([]);
    else if (ACTION.test(word) || word === ".") continue;
    else if (!STARTS_NOTE.test(word)) {
      add(word.replace(/:$/, ""), false);
      if (word.endsWith(":") && isPathLike(word.slice(0, -1))) noteFrom(index + word.length);
    } else if (phrases.at(-1)?.length) noteFrom(index + word.length);
  }
  return { phrases: phrases.filter((phrase) => phrase.length > 0), notes };
}

/** The paths that stand anywhere in a remark, whatever punctuation is around them. */
export function pathsInRemark(remark: string): string[] {
  const words = remark.replaceAll("](", " ").match(/(?:[^\s,;:|`"“”<>#!，；、：（）→。]|,(?=[^\s{}]*\}))+/g) ?? [];
  return words
    .map((word) =>
      word.replace(
        /^(?:[(['‘+]|@(?!\/)|\{(?=[^,]*\}$)|\*\*(?=\w))+(?![^/]*[)\]]\/)|(?:[()\]'’.]|(?<=^\{[^,]*)\}|(?<=\w)\*\*)+$/g,
        "",
      ),
    )
    .filter(isClearlyPath);
}

/** A link's target is relative to the document, whose folder is not known here, so a label that is a path counts too. */
function pathsOfLink(writtenLabel: string, writtenTarget: string): string[] {
  const label = writtenLabel.replace(/^`(.*)`$/, "$1");
  const target = writtenTarget
    .replace(/^<(.*)>$/, "$1")
    .replace(/^(\.\.?\/)+/, "")
    .replaceAll("%20", " ");
  const labelIsPath = isPathLike(label.replace(/[:#].*/, ""));
  if (/^(https?:|#)/.test(target)) return [labelIsPath ? label : target];
  if (!labelIsPath || (!label.includes("/") && target.includes(label))) return [target];
  return [label, target];
}
