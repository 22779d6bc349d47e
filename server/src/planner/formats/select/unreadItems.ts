import { nth } from "../../../base/collections";
import { replace } from "../../../base/text/edit";
import { dependencyPhrases } from "../dependencyWords";
import { bulletOf, headingOf, isRule, type Line, textSpan } from "../markdownLines";
import type { ReaderFinding } from "../model";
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

/** What looks like a part of the list but is none. `following` are the lines up to the next list. */
export function unreadItems(items: readonly Item[], following: readonly Line[]): ReaderFinding[] {
  const last = nth(items, items.length - 1);
  return [...everyItem(items).flatMap(unreadSubtasks), ...unreadRest(last, following)];
}

function unreadRest(last: Item, following: readonly Line[]): ReaderFinding[] {
  const outside = following.findIndex(
    (line) =>
      line.text && (line.fenceEdge ?? (mentionsSelect(line.text) || line.quotes.length < last.line.quotes.length)),
  );
  const rest = following.slice(0, outside < 0 ? undefined : outside).filter(({ text }) => text);
  const [ending, next] = rest;
  if (!ending || bulletOf(ending) || isRule(ending)) return [];

  const isAdjacent = ending === following[0];
  if (isKeyLine(ending) && (isAdjacent || !isSentence(ending)))
    return [
      unreadItem(
        ending,
        "This line is not indented, so it ends the list and says nothing about the task above. Indent it under that task.",
      ),
    ];
  const hasKeys =
    next !== undefined && isKeyLine(next) && !isSentence(next) && (next.indent > ending.indent || bulletOf(next));
  if (hasKeys || looksLikeItem(ending, isAdjacent))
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

/** After a blank line, a "1." opens something new. */
function looksLikeItem({ text }: Line, isAdjacent: boolean): boolean {
  const match = BROKEN_MARK.exec(text);
  return match !== null && !text.startsWith("#") && (isAdjacent || match[2] !== "1");
}

function unreadSubtasks(item: Item): ReaderFinding[] {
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

const isSentence = (line: Line): boolean => /\w+ \w+ \w+ \w+/.test(labelOf(contentOf(line))?.value.value ?? line.text);

const markAfter = ({ bullet }: Item): string => bullet.mark.replace(/\d+/, (number) => String(Number(number) + 1));

function asItem({ text }: Line, mark: string): string {
  const [lead = "", bold = ""] = BROKEN_MARK.exec(text) ?? /^#*\s*/.exec(text) ?? [];
  const rest = text.slice(lead.length);
  return `${mark} ${bold && rest.startsWith(bold) ? rest.slice(bold.length).trimStart() : bold + rest}`;
}
