// What the plan says: the task itself, and the text that holds for it.
import { shorten } from "../../base/text/words";
import { contextOf } from "../../planner/formats/context";
import { noWorkspace } from "../../planner/formats/workspace";
import { withAncestors } from "../../planner/schedule/task";
import { bullets, code, fenced, type Paragraph, section } from "../markdown";
import { textAsWritten } from "../textAsWritten";
import { capped, named, type Subject } from "./subject";

const LONGEST_PREAMBLE = 10_000;
const LONGEST_PARENT = 3000;

const excerpt = (text: string, length: number): string =>
  fenced([text.length > length ? `${shorten(text, length)}\n(The plan's file has the rest.)` : text], "markdown");

/** The task's own text, and then the sections about the plan around it. */
export function planParagraphs({ plan, task, sources, paths, workspace = noWorkspace }: Subject): {
  own: Paragraph[];
  around: Paragraph[];
} {
  const { wholePlan, above, further, companions } = contextOf(sources, plan.list, task.source, workspace);
  const written = textAsWritten(sources, task);
  const ownText = (written ?? task.source.description ?? "").replace(/\s+/g, "");
  const orchestrators = withAncestors(task).slice(1).reverse();
  const fromRoot = (path: string): string =>
    (paths?.fromRoot(path) ?? path).replace(/\/?$/, path.endsWith("/") ? "/" : "");
  return {
    own: [
      written === undefined ? task.source.description : `The plan says:\n\n${fenced([written], "markdown")}`,
      further,
    ],
    around: [
      ...section(
        "What it is part of",
        ...above
          .filter((text) => !ownText.includes(text.replace(/\s+/g, "")))
          .map((text) => excerpt(text, LONGEST_PARENT)),
        ...orchestrators.flatMap((parent) => [
          `It is part of ${named(parent)}.`,
          parent.source.description && excerpt(parent.source.description, LONGEST_PARENT),
        ]),
      ),
      ...section("What holds for every task", wholePlan && excerpt(wholePlan, LONGEST_PREAMBLE)),
      ...section(
        "Where to look",
        bullets(capped([...task.source.location.map(({ value }) => value), ...companions.map(fromRoot)].map(code))),
      ),
    ],
  };
}
