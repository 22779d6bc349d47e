import { replace } from "../../../base/text/edit";
import { dependencyPhrases } from "../dependencyWords";
import { bulletOf, headingOf, isRule, type Line, textSpan } from "../markdownLines";
import type { ReaderFinding, SourceTask } from "../model";
import { labelOf } from "./keys";
import { contentOf, mentionsSelect } from "./marker";
import { everyItem, fieldsOf, type Item } from "./syntax";

/** The start of what was meant as an item: `**2. Two**`, `2.Two`, `(2) Two`, `b) Two`, `-Two`, `– Two`, `[ ] Two`. */
const BROKEN_MARK =
  /^(?:#{1,6} +)?(\*\*|__)?(?:(?:(?:task|step) )?\(?(\d{1,4})(?:\\?[.):]|[、．]| [-–—])(?!\d)|[a-z][.)] |\\?[-+](?=[\p{L}[`])|[–—·▪◦‣] |(?=\[[ x]\] ))\s*/iu;

const unreadItem = (line: Line, message: string, fixes?: ReaderFinding["fixes"]): ReaderFinding => ({
  code: "unread_item",
  severity: "warning",
  span: textSpan(line),
  message,
  subjects: [],
  fixes,
});

/** A list, as far as the text after it needs to know it. */
interface ListAbove {
  readonly last: Item;
  /** Those of its top level. */
  readonly tasks: readonly SourceTask[];
  /** It may have to read the whole list again. */
  readonly allItems: () => readonly Item[];
}

/** What looks like more of the list but is none. `following` are the lines up to the next list. */
export function unreadRest(list: ListAbove, following: readonly Line[]): ReaderFinding[] {
  const { last } = list;
  const outside = following.findIndex(
    (line) =>
      line.text && (line.fenceEdge ?? (mentionsSelect(line.text) || line.quotes.length < last.line.quotes.length)),
  );
  const rest = following.slice(0, outside < 0 ? undefined : outside).filter(({ text }) => text);
  const [ending, next] = rest;
  if (!ending || bulletOf(ending) || isRule(ending)) return [];

  const isAdjacent = ending === following[0];
  if (isAdjacent ? isKeyLine(ending) : isClearlyKeyLine(ending, list))
    return [
      unreadItem(
        ending,
        "This line is not indented, so it ends the list and says nothing about the task above. Indent it under that task.",
      ),
    ];
  if (looksLikeItem(ending, isAdjacent, list) || (next && isKeyUnder(ending, next, list)))
    return [
      unreadItem(
        ending,
        `This line is no list item, so the list ends here, and neither it nor what follows is in the plan. Start it with "${markAfter(last)} ".`,
        () => [{ title: "Make it a list item", edits: [replace(textSpan(ending), asItem(ending, markAfter(last)))] }],
      ),
    ];

  const resumed = rest.find((line) => bulletOf(line) !== undefined || headingOf(line) !== undefined);
  const goesOn = resumed && last.bullet.numbered && bulletOf(resumed)?.mark === markAfter(last);
  // With keys, the rest is an unmarked list, and is reported as one.
  if (!goesOn || rest.some((line) => line.start > resumed.start && /^(scope|depends_on)$/.test(keyOn(line) ?? "")))
    return [];
  return [
    unreadItem(
      resumed,
      "The text above ends the list, so this item and those after it are in no plan. Indent that text under a task, or move it.",
    ),
  ];
}

/** After a blank line, prose is likelier: a number must go on with the count, and "A. Smith" or "— Jane" is a name. */
function looksLikeItem({ text }: Line, isAdjacent: boolean, { tasks, last }: ListAbove): boolean {
  const [mark, , number] = BROKEN_MARK.exec(text) ?? [];
  if (mark === undefined || text.startsWith("#")) return false;
  if (isAdjacent) return true;
  if (number === undefined) return !/^([A-Z]\.|—)/.test(mark);
  return [tasks.length + 1, parseInt(markAfter(last))].includes(Number(number));
}

/** A bullet that is not indented and starts with `id:` is a task of its own, in a list that is reported as unmarked. */
function isKeyUnder(head: Line, line: Line, list: ListAbove): boolean {
  if (line.indent > head.indent) return isKeyLine(line) && !isSentence(line);
  return bulletOf(line) !== undefined && keyOn(line) !== "id" && isClearlyKeyLine(line, list);
}

export function unreadSubtasks(item: Item): ReaderFinding[] {
  return fieldsOf(item, "subtasks").flatMap((field) => {
    const isUnread = (line: Line): boolean => line.start > field.line.start && line.start <= field.last.start;
    const inline =
      /^(\\?\[\s*\\?\]|none|#.*|)$/i.test(field.label.value.value) || item.children.length > 0 ? [] : [field.line];
    return [...inline, ...item.notes.map(({ line }) => line).filter(isUnread)].map((line) =>
      unreadItem(
        line,
        'This is no list item, so it is not a subtask. Give each subtask a line under "subtasks:" that starts with "- ".',
      ),
    );
  });
}

const keyOn = (line: Line): string | undefined => labelOf(contentOf(line))?.key;

const isKeyLine = (line: Line): boolean =>
  /^(id|scope|depends_on|subtasks|agent)$/.test(keyOn(line) ?? "") ||
  dependencyPhrases(contentOf(line)).some(
    ({ start, isLoose }) => start <= contentOf(line).start + "**".length && !isLoose,
  );

/** "Scope: backend only" and "Prerequisites: Node 20" are how a document's prose goes on. */
function isClearlyKeyLine(line: Line, list: ListAbove): boolean {
  if (!isKeyLine(line) || isSentence(line)) return false;
  const label = labelOf(contentOf(line));
  if (label?.key) return label.key === "depends_on" || line.text.includes(label.key) || /[/[]/.test(label.value.value);
  const words = new Set(line.text.toLowerCase().split(/[^\w.-]+/));
  return everyItem(list.allItems()).some((item) =>
    fieldsOf(item, "id").some((id) => words.has(id.label.value.value.toLowerCase())),
  );
}

const isSentence = (line: Line): boolean => /\w+ \w+ \w+ \w+/.test(labelOf(contentOf(line))?.value.value ?? line.text);

const markAfter = ({ bullet }: Item): string => bullet.mark.replace(/\d+/, (number) => String(Number(number) + 1));

function asItem({ text }: Line, mark: string): string {
  const [lead = "", bold = ""] = BROKEN_MARK.exec(text) ?? /^#*\s*/.exec(text) ?? [];
  const rest = text.slice(lead.length);
  return `${mark} ${bold && rest.startsWith(bold) ? rest.slice(bold.length).trimStart() : bold + rest}`;
}
