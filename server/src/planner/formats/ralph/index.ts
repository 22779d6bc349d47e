import { type Edit, insert, replace } from "../../../base/text/edit";
import { at, type Span } from "../../../base/text/span";
import { quote } from "../../../base/text/words";
import type { Format } from "../format";
import { pathsInValues } from "../../paths/mentionedPaths";
import type { ReaderFinding, SourceTask } from "../model";
import { invalidValue, repeatedKeys } from "../recordFindings";
import { type RecordFormat, recordList } from "../recordList";
import { fieldOf, itemsOf, parseJson, tokenOf, unreadKeys, type Value } from "../tree";

const FILE_KEYS = ["filesToCreate", "filesToModify"];

const tokensUnder = (story: Value, key: string) => itemsOf(fieldOf(story, key)).flatMap((item) => tokenOf(item) ?? []);

const stories: RecordFormat = {
  kind: "ralph",
  listKey: "userStories",
  dependencyKey: "dependsOn",
  keys: ["title", "description", "acceptanceCriteria", "notes", "priority", "passes", ...FILE_KEYS],
  sample: '{"id": "US-1", "title": …, "passes": false}',
  write: (id) => JSON.stringify(id),
  addField: (text, story, ids) => newField(text, story, "dependsOn", `[${ids.map(stories.write).join(", ")}]`),

  read(story, report) {
    const name = tokenOf(fieldOf(story, "title") ?? story);
    const description = tokensUnder(story, "description");
    const criteria = tokensUnder(story, "acceptanceCriteria");
    const written = FILE_KEYS.flatMap((key) => tokensUnder(story, key));
    const paragraphs = [
      ...description.map(({ value }) => value),
      ...(criteria.length > 0 ? ["Acceptance criteria:", criteria.map(({ value }) => `- ${value}`).join("\n")] : []),
      ...tokensUnder(story, "notes").map(({ value }) => value),
    ];
    return {
      name,
      description: paragraphs.join("\n\n") || undefined,
      scope: written.length > 0 ? written : pathsInValues([name, ...description, ...criteria]),
      scopeIsInferred: written.length === 0,
      priority: priorityOf(story, report),
      ...stateOf(story, report),
    };
  },
};

/** Ralph's `prd.json`, whose user stories are the tasks. */
export const ralph: Format = {
  kind: stories.kind,
  label: "Ralph",
  globs: ["**/prd.json"],
  example: 'an array "userStories", each with a "title" and "passes"',
  traits: { scopesAreWritten: true, isOneChain: true },

  suspects(text, path) {
    const mayBeJson = /\.jsonc?$/i.test(path) || (!/\.(mdx?|markdown)$/i.test(path) && /^\s*\{\s*"/.test(text));
    return mayBeJson && /"userStories"\s*:/.test(text) && (/(^|\/)prd\.json$/i.test(path) || text.includes('"passes"'));
  },

  markDone({ text }, span) {
    const story = parseJson(text, withQuotes(text, span));
    const passes = fieldOf(story, "passes");
    if (passes) return [replace(withQuotes(text, passes), "true")];
    if (story.fields?.size) return [newField(text, story, "passes", "true")];
    const whole = withQuotes(text, span);
    const title = story.fields ? "" : `"title": ${text.slice(whole.start, whole.end)}, `;
    return [replace(whole, `{${title}"passes": true}`)];
  },

  read(text) {
    const root = parseJson(text, { start: 0, end: text.length }, [stories.listKey]);
    const value = fieldOf(root, "userStories");
    // Other tools write a product's requirements under the same names.
    const isStory = (story: Value): boolean => ["passes", "title"].some((key) => fieldOf(story, key));
    if (!value || (value.items?.length && !value.items.some(isStory))) return [];
    const list = recordList(stories, text, value, at(value.start));
    const context = tokenOf(fieldOf(root, "description"))?.value;
    const unread = [...(list.unread ?? []), ...unreadKeys([root], ["userStories"]).map((key) => `the plan's ${key}`)];
    return [{ ...list, context, unread, findings: [...repeatedKeys(root), ...(list.findings ?? [])] }];
  },
};

function priorityOf(story: Value, report: (finding: ReaderFinding) => void): number | undefined {
  const written = tokenOf(fieldOf(story, "priority"));
  if (!written || Number.isFinite(Number(written.value))) return written && Number(written.value);
  const message = `${quote(written.value)} is not a number, so this story comes after those that have one. Write 1 for the first.`;
  report(invalidValue(written, message));
  return undefined;
}

/** A story that may be finished is neither run again nor taken for done. */
function stateOf(story: Value, report: (finding: ReaderFinding) => void): Pick<SourceTask, "state" | "heldBecause"> {
  const passes = tokenOf(fieldOf(story, "passes"));
  const word = passes?.value.toLowerCase();
  if (word === "true") return { state: "done" };
  const doubt = passes ?? tokenOf(fieldOf(story, "status"));
  if (word === "false" || !doubt) return { state: "open" };
  const cause = passes ? `"passes" is ${quote(passes.value)}` : 'It has a "status" in place of "passes"';
  report(invalidValue(doubt, `${cause}, so the story is held. Write "passes": true or "passes": false.`));
  return { state: "held", heldBecause: `${cause}.` };
}

const withQuotes = (text: string, { start, end }: Span): Span =>
  text[start - 1] === '"' ? { start: start - 1, end: end + 1 } : { start, end };

/** After the story's last field, and laid out like its first. */
function newField(text: string, story: Value, key: string, value: string): Edit {
  const margin = /^\s*/.exec(text.slice(story.start + 1, story.end))?.[0] ?? "";
  const last = [...(story.fields?.values() ?? [])].reduce((end, each) => Math.max(end, withQuotes(text, each).end), 0);
  return insert(last, `,${/[\r\n]/.test(margin) ? margin : " "}"${key}": ${value}`);
}
