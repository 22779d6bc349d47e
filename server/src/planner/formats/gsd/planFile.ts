import { at, type Token } from "../../../base/text/span";
import { frontMatterOf, unreadFields } from "../frontMatter";
import type { ReaderFinding } from "../model";
import { entriesOf, wordOf } from "./values";

/** What one `*-PLAN.md` says. Offsets are the file's. */
export interface PlanFile {
  readonly title: Token;
  readonly objective: string | undefined;
  /** All that follows the front matter. */
  readonly body: string;
  readonly wave: Token | undefined;
  readonly dependsOn: readonly Token[];
  readonly files: readonly Token[];
  readonly needsPerson: boolean;
  readonly isSuperseded: boolean;
  readonly findings: readonly ReaderFinding[];
}

export function parsePlanFile(text: string): PlanFile {
  const frontMatter = frontMatterOf(text);
  const field = (key: string) => frontMatter?.fields.get(key);
  const bodyStart = frontMatter?.bodyStart ?? 0;
  const [objective] = elements(text, "objective", bodyStart);
  const [title, ...rest] = objective ? linesOf(objective) : [];
  const listed = entriesOf(text, field("files_modified") ?? field("files-modified"));
  return {
    title: title ?? firstHeading(text, bodyStart) ?? { ...at(0), value: "" },
    objective: rest[0] && text.slice(rest[0].start, objective?.end).trim().replace(/\r\n?/g, "\n"),
    body: text.slice(bodyStart),
    wave: entriesOf(text, field("wave")).find(({ value }) => /^\d{1,6}$/.test(value)),
    dependsOn: entriesOf(text, field("depends_on")),
    files: listed.length > 0 ? listed : filesOfSteps(text, bodyStart),
    needsPerson: (wordOf(text, field("autonomous")) ?? "true") !== "true",
    isSuperseded: wordOf(text, field("status")) === "superseded",
    findings: unreadFields(text, frontMatter, "depends_on", "files_modified"),
  };
}

/** What a step that changes nothing writes in `<files>`. */
const NO_FILES = /^(?:\(.*\)$|\(?(?:none|n\/a|no\s)(?![\w./-]*[./]\w)|[-–—]+$)/i;

const filesOfSteps = (text: string, from: number): Token[] =>
  elements(text, "files", from)
    .flatMap(linesOf)
    .filter(({ value }) => !NO_FILES.test(value));

/** The contents of each element of that name. A plan is markdown with tags in it, which no XML parser would take. */
function elements(text: string, name: string, from: number): Token[] {
  const found: Token[] = [];
  let start: number | undefined;
  for (const { 0: tag, index } of text.slice(from).matchAll(new RegExp(`(?<!\`)</?${name}>`, "g"))) {
    if (!tag.startsWith("</")) start = from + index + tag.length;
    else if (start !== undefined) {
      found.push({ value: text.slice(start, from + index), start, end: from + index });
      start = undefined;
    }
  }
  return found;
}

/** Without indentation, bullets and the comma at the end. */
const linesOf = (token: Token): Token[] =>
  [...token.value.matchAll(/(?:[-*][ \t]+)?(\S.*)/dg)].map(({ 1: line = "", indices }) => {
    const value = line.trimEnd().replace(/,$/, "");
    const start = token.start + (indices?.[1]?.[0] ?? 0);
    return { value, start, end: start + value.length };
  });

function firstHeading(text: string, from: number): Token | undefined {
  const heading = /(?<=^#{1,6} ).*/m.exec(text.slice(from));
  const start = from + (heading?.index ?? 0);
  return heading ? linesOf({ value: heading[0], start, end: start + heading[0].length })[0] : undefined;
}
