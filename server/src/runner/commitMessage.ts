// The message with which a task lands, and what can be read from it again.
import { maskSecrets } from "../base/text/secrets";
import { printable, shorten } from "../base/text/words";
import type { Claim } from "../protocol/run";

const LONGEST_SUBJECT = 72;
const TEXT_WIDTH = 70;
const MOST_REPORT_LINES = 40;
const LONGEST_CLAIM = 300;
const LEAST_SUBJECTS_FOR_A_HABIT = 2;

const CONVENTIONAL_SUBJECT = /^(feat|fix|docs|test|refactor|perf|build|ci|chore|style|revert)(\([^)]*\))?!?: \S/;
const CONVENTIONAL_HOOK = /commitlint|commitizen|conventional|\bcz\b|\bcog\b|feat\|/i;
const WRITTEN_BY_GIT = /^(Merge |Revert "|Reapply "|fixup! |squash! |amend! |Initial commit$)/;
const EMPTY_SUBJECT =
  /^(wip\b.*|work( in progress)?|changes?|updates?|fix(es)?|done|te?mp|commit|checkpoint|save|\W*)$/i;

/** The first that matches the title gives the type. */
const TYPES = [
  ["fix", /^(fix|repair|correct|resolve|prevent)\b/i],
  ["docs", /^document\b|^(write|add|update) (the )?(docs|documentation|readme)\b/i],
  ["test", /^(test\b|(write|add) (\w+ )?tests?\b|(unit|contract|integration) tests?\b)/i],
  ["refactor", /^(refactor|rename|extract|simplify|move|split)\b/i],
  ["chore", /^(bump|upgrade|configure|set up|clean)\b/i],
] as const;

/** What the trailers of a landed commit name. */
export interface LandingMark {
  /** The plan's file or folder, from the top. */
  readonly plan: string;
  readonly list: number;
  readonly id: string;
  readonly digest: string;
}

export interface CommitFacts extends Omit<LandingMark, "plan"> {
  readonly title: string;
  readonly report?: string;
  readonly claims: readonly Claim[];
  /** The user's own message, with `{id}` and `{title}`. */
  readonly template?: string;
}

export type CommitHabit = "plain" | "conventional";

const oneLine = (text: string): string => text.replace(/[\s\p{Cc}]+/gu, " ").trim();

/** `subjects` are the latest of the base, without those that OrchPlan wrote. */
export function commitHabitOf(subjects: readonly string[], hookText: string): CommitHabit {
  if (CONVENTIONAL_HOOK.test(hookText)) return "conventional";
  const written = subjects.filter((subject) => !WRITTEN_BY_GIT.test(subject));
  const conventional = written.filter((subject) => CONVENTIONAL_SUBJECT.test(subject)).length;
  return conventional >= LEAST_SUBJECTS_FOR_A_HABIT && conventional * 2 > written.length ? "conventional" : "plain";
}

/** Of the subjects of an agent's commits, oldest first, the one that can stand for the whole task. */
export function subjectAmong(subjects: readonly string[]): string | undefined {
  const telling = subjects
    .map(oneLine)
    .filter((subject) => !WRITTEN_BY_GIT.test(subject) && !EMPTY_SUBJECT.test(subject));
  return telling.length === 1 ? telling.map(maskSecrets)[0] : undefined;
}

function asConventional(subject: string): string {
  if (CONVENTIONAL_SUBJECT.test(subject)) return subject;
  const [type = "feat"] = TYPES.find(([, pattern]) => pattern.test(subject)) ?? [];
  return `${type}: ${subject.replace(/^\p{Lu}(?!\p{Lu})/u, (letter) => letter.toLowerCase())}`;
}

const LINE_PIECE = new RegExp(String.raw`.{1,${TEXT_WIDTH}}(?: |$)|.{${TEXT_WIDTH}}`, "gu");

const wrapped = (line: string): string[] => (line.match(LINE_PIECE) ?? [""]).map((piece) => piece.trimEnd());

/** Every line is quoted, so none can pass for a trailer, a patch or git's own words on a revert. */
function quotedReport(report: string): string {
  const lines = maskSecrets(report)
    .trim()
    .split(/\r\n?|[\n\u2028\u2029]/, MOST_REPORT_LINES + 1)
    .flatMap((line) => wrapped(line.slice(0, (TEXT_WIDTH + 1) * (MOST_REPORT_LINES + 1)).replace(/\p{Cc}/gu, " ")));
  const shown = lines.length > MOST_REPORT_LINES ? [...lines.slice(0, MOST_REPORT_LINES), "…"] : lines;
  return shown.map((line) => `> ${line}`.trimEnd()).join("\n");
}

/** Linters of messages limit the length of a line, and git reads an indented one as more of the same trailer. */
function claimLine({ path, reason }: Claim): string {
  const text = shorten(oneLine(maskSecrets(reason ? `${path} - ${reason}` : path)), LONGEST_CLAIM);
  return `OrchPlan-Claim: ${wrapped(text).join("\n > ")}`;
}

function trailersOf(plan: string, { list, id, digest, claims }: CommitFacts): string {
  return [
    ...claims.map(claimLine),
    `OrchPlan-Plan: ${trailerValue(plan)}`,
    ...(list === 1 ? [] : [`OrchPlan-List: ${list}`]),
    `OrchPlan-Task: ${trailerValue(id)}`,
    `OrchPlan-Digest: ${digest}`,
  ].join("\n");
}

/** Text that one line of a message would not keep as it is goes in as JSON. */
const trailerValue = (text: string): string =>
  text === oneLine(text) && /^[^"]/.test(text) ? text : printable(JSON.stringify(text));

function readTrailerValue(value: string): string {
  try {
    return value.startsWith('"') ? String(JSON.parse(value)) : value;
  } catch {
    return value;
  }
}

/** The messages to offer the repository's hooks, the best first. With a template there is only one subject. */
export function commitMessagesOf(plan: string, facts: CommitFacts, habit: CommitHabit, ownSubject?: string): string[] {
  const [id, title] = [oneLine(facts.id), oneLine(facts.title).replace(/\.$/, "")];
  const filled = facts.template?.replace(/\{(id|title)\}/g, (name) => (name === "{id}" ? id : title));
  const plain = ownSubject ?? `${id}: ${title}`;
  // commitlint's usual rules refuse a subject that begins with a capital, even that of "CSV".
  const conventional = [ownSubject ?? title, title, title.toLowerCase()].map(asConventional);
  const heads = filled ? [filled] : habit === "conventional" ? [...conventional, plain] : [plain, ...conventional];
  const report = facts.report?.trim() && !filled ? [quotedReport(facts.report)] : [];
  const messages = heads.map((head) => {
    const [subject = "", ...body] = head.split("\n");
    const whole = subject.length > LONGEST_SUBJECT && filled ? ["", subject] : [];
    const top = [shorten(subject, LONGEST_SUBJECT), ...whole, ...body].join("\n").trimEnd();
    return `${[top, ...report, trailersOf(plan, facts)].join("\n\n")}\n`;
  });
  return [...new Set(messages)];
}

/** Git's own form, which hooks let pass and `revertsIn` reads. */
export const revertMessageOf = (subject: string, commit: string): string =>
  `Revert "${subject}"\n\nThis reverts commit ${commit}.\n`;

/** For `git log --grep`. */
export const LANDING_PATTERN = "^ *OrchPlan-Task: ";
export const REVERT_PATTERN = "^This reverts commit ";

const MARK = /^ *OrchPlan-Plan: (.+)\n(?: *OrchPlan-List: (\d+)\n)? *OrchPlan-Task: (.+)\n *OrchPlan-Digest: (\S+)$/gm;

/** A squash of several landings keeps all their messages, and may indent them. */
export const landingMarksIn = (message: string): LandingMark[] =>
  [...message.replaceAll("\r\n", "\n").matchAll(MARK)].map(([, plan = "", list = "1", id = "", digest = ""]) => ({
    plan: readTrailerValue(plan),
    list: Number(list),
    id: readTrailerValue(id),
    digest,
  }));

export interface Revert {
  /** As the message gives it, so it may be short. */
  readonly commit: string;
  /** Present if the commit was a merge: the parent that was kept. */
  readonly mainline?: string;
}

export const revertsIn = (message: string): Revert[] =>
  [
    ...message.matchAll(/\nThis reverts commit ([\da-f]{7,64})(?:[^\n]*reversing\s+changes made to ([\da-f]{7,64}))?/g),
  ].map(([, commit = "", mainline]) => ({ commit, mainline }));
