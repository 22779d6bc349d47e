// Reads an agent's last message. All of it is data.
import { unique } from "../base/collections";
import { maskSecrets } from "../base/text/secrets";
import { shorten } from "../base/text/words";
import { normalizePath } from "../planner/schedule/paths";
import type { Claim } from "../protocol/run";
import type { AgentReport } from "./machine/state";

/** The lines that count stand at the end, so of a long message the end is read. */
const MOST_READ = 200_000;
const LONGEST_LINE = 4000;
const LONGEST_TEXT = 6000;
const LONGEST_NOTE = 600;
const LONGEST_REASON = 300;
const MOST_NOTES = 20;
const MOST_CLAIMS = 500;

const BULLET = /^\s*(?:[-*+•]|\d{1,3}[.)])\s+/;
const LABEL = /^(?:#{1,6} )?([*_`]{0,3})(outcome|needs|notes?)(?:[*_`]{1,3} ?[:：]| ?[:：](\1)?|[*_`]{0,3}$)\s*(.*)$/i;
const OUTCOME = /^(done|unchanged|blocked)(?:$|\s*[-–—.,;:!(])/;
/** As the brief lists them. */
const SEVERAL_OUTCOMES = /^(done|unchanged|blocked)\W+(or )?(done|unchanged|blocked)\b/;
/** Not one of the three words, but plainly not `done`. */
const UNFINISHED = /^(blocked|fail|partial|incomplete|unfinished|stuck|not (done|finished|complete)|(could|can) ?not)/;
const NOTHING = /^\(?(none|nothing( else)?|n\/a|[-–—])\)?(\.?$|\s+[-–—(])/i;
const QUOTED_PATHS = /^(?:\*{0,2}(?:`[^`]+`|"[^"]+")\*{0,2}(?:,? and |, ?)?)+/;
const OPENS_WITH_FILE = /^[^\s,]*\w\.[a-z]\w{0,7}(?=,? )/;
const BEFORE_REASON = /\s+(?:[-–—]{1,2}|because)\s+|[–—]|:\s+|\s+(?=\()/;

interface LabelledLine {
  readonly label: "outcome" | "needs" | "note";
  readonly value: string;
  readonly index: number;
}

/** What the message repeats of `prompt` says nothing. Claims count from `root`, the project root in the worktree. */
export function readReport(message: string, prompt = "", root?: string): AgentReport {
  const lines = linesOf(message.slice(-MOST_READ));
  const promptLines = linesOf(prompt).filter((line) => line.trim());
  const echoed = echoedLines(lines, promptLines);
  // A report may well list a few of the brief's files. Only a real echo is left out of its text.
  const leftOut = new Set(echoed.size * 2 >= promptLines.length ? echoed : []);

  let outcome: AgentReport["outcome"];
  const claims = new Map<string, Claim>();
  const notes: string[] = [];
  for (const { label, value, index } of labelledLines(lines, leftOut)) {
    if (echoed.has(index)) continue;
    if (label === "outcome") {
      const words = value.replace(/[*_`"']/g, "").replace(/^\P{L}+|\P{L}+$/gu, "");
      outcome = outcomeOf(words.toLowerCase()) ?? outcome;
      if (/^(done|unchanged|blocked)$/i.test(words)) leftOut.add(index);
    } else if (NOTHING.test(value)) leftOut.add(index);
    else if (label === "note") {
      if (!value.startsWith("<")) notes.push(shorten(maskSecrets(value), LONGEST_NOTE));
      leftOut.add(index);
    } else {
      const found = claimsIn(value, root);
      for (const claim of found) claims.set(claim.path, claim);
      if (found.length > 0) leftOut.add(index);
    }
  }
  return {
    ...(outcome && { outcome }),
    text: textOf(lines.filter((_, index) => !leftOut.has(index))),
    claims: [...claims.values()].slice(0, MOST_CLAIMS),
    notes: unique(notes).slice(-MOST_NOTES),
  };
}

/** Without a terminal's colours and other control characters. */
const linesOf = (text: string): string[] =>
  text.split(/\r\n?|\n/).map((line) =>
    shorten(line, LONGEST_LINE)
      .replace(/\p{Cc}\[[\d;?]*[a-z]|(?!\t)\p{Cc}|\uFEFF/giu, "")
      .trimEnd(),
  );

/** A line is an echo if it stands beside the same neighbour as in the prompt. Alone, it may be the agent's own. */
function echoedLines(lines: readonly string[], promptLines: readonly string[]): Set<number> {
  const pairOf = (first = "", second = ""): string => `${first.trim()}\n${second.trim()}`;
  const pairs = new Set(promptLines.slice(1).map((line, index) => pairOf(promptLines[index], line)));
  const echoed = new Set<number>();
  let previous = -1;
  for (const [index, line] of lines.entries()) {
    if (line === "") continue;
    if (pairs.has(pairOf(lines[previous], line))) echoed.add(previous).add(index);
    previous = index;
  }
  return echoed;
}

/** A label with nothing after it holds for the bullets under it. Such labels are added to `bareLabels`. */
function* labelledLines(lines: readonly string[], bareLabels: Set<number>): Generator<LabelledLine> {
  let open: LabelledLine | undefined;
  for (const [index, line] of lines.entries()) {
    const content = line.replace(BULLET, "").trim();
    const labelled = labelledLine(content, index);
    if (labelled?.value) yield labelled;
    if (labelled) open = labelled.value ? undefined : labelled;
    else if (content === "" || !open) continue;
    else if (open.label === "outcome" || BULLET.test(line)) {
      bareLabels.add(open.index);
      yield { label: open.label, value: content, index };
      if (open.label === "outcome") open = undefined;
    } else open = undefined;
  }
}

function labelledLine(content: string, index: number): LabelledLine | undefined {
  const [whole, opening = "", word = "", closing, rest = ""] = LABEL.exec(content) ?? [];
  if (whole === undefined) return undefined;
  // In "**Needs: a.ts - why**" the emphasis closes at the end of the line.
  const isWrapped = opening !== "" && !closing && !whole.includes(word + opening) && rest.endsWith(opening);
  const label = word.toLowerCase().replace("notes", "note") as LabelledLine["label"];
  return { label, value: isWrapped ? rest.slice(0, -opening.length) : rest, index };
}

function outcomeOf(words: string): AgentReport["outcome"] {
  if (SEVERAL_OUTCOMES.test(words)) return undefined;
  if (/^done\W+but (blocked|not|could ?n)/.test(words)) return "blocked";
  const stated = OUTCOME.exec(words)?.[1] as AgentReport["outcome"];
  return stated ?? (UNFINISHED.test(words) ? "blocked" : undefined);
}

function claimsIn(value: string, root: string | undefined): Claim[] {
  const text = value.replace(/\[([^\]]+)\]\([^)]*\)(?=$|[\s,:])/g, "$1");
  const quoted = QUOTED_PATHS.exec(text)?.[0];
  const words = text.slice(0, BEFORE_REASON.exec(text)?.index);
  const named = quoted ?? (pathsInWords(words).length > 0 ? words : (OPENS_WITH_FILE.exec(words)?.[0] ?? words));
  const paths = quoted
    ? (quoted.match(/`[^`]+`|"[^"]+"/g) ?? []).map((each) => each.slice(1, -1))
    : pathsInWords(named);
  const reason = shorten(maskSecrets(text.slice(named.length).replace(/^[\s:–—-]+/, "")), LONGEST_REASON);
  return paths.filter((path) => /^[^<]/.test(path)).map((path) => ({ path: pathFromRoot(path, root), reason }));
}

/** "a decision from you" is no path, but `docs/my notes.md` is. */
function pathsInWords(words: string): string[] {
  const parts = words
    .split(/,? and |, (?![^{]*\})/)
    .map((part) => part.replace(/^\*\*([^*/].*[^*/])\*\*$|(?<=\w)[.,;]$/, "$1"));
  const isPath = (part: string): boolean => !part.includes(" ") || /^\S+\/.*\.\w{1,8}$/.test(part);
  return parts.every(isPath) ? parts : [];
}

function pathFromRoot(written: string, root: string | undefined): string {
  const path = normalizePath(written.replace(/(?::\d+(?:[-:]\d+)?|#L\d+)$/, ""));
  const folder = root === undefined ? undefined : `${normalizePath(root)}/`;
  return folder !== undefined && path.startsWith(folder) ? path.slice(folder.length) : path;
}

/** A summary opens a message and a question ends it, so a long one loses its middle. */
function textOf(lines: readonly string[]): string {
  const text = maskSecrets(lines.join("\n"))
    .replace(/^ *```\w*\n+ *```$(?![^]*```)/m, "")
    .replace(/\n{3,}/g, "\n\n")
    .trim();
  if (text.length <= LONGEST_TEXT) return text;
  const end = text.slice(-LONGEST_TEXT / 2).replace(/^[\uDC00-\uDFFF]/, "");
  return `${shorten(text, LONGEST_TEXT / 2)}\n\n…${end}`;
}
