import { unique } from "../../base/collections";
import { likelyPaths } from "../schedule/likelyPaths";
import { normalizePath } from "../schedule/paths";
import { hasScope, isPathGlob, pathsInProse } from "../schedule/scope";
import type { Task } from "../schedule/task";
import { quote, series } from "../../base/text/words";
import { taskRule } from "./rule";

export const missingScope = taskRule("missing_scope", "warning", (task, { plan, syntax: { editor } }) => {
  if (task.done || hasScope(task)) return undefined;
  const { source } = task;
  const unscoped = task.subtasks.filter((subtask) => !subtask.done && !hasScope(subtask));
  const fact = source.scope.length > 0 ? "only says what it will not touch" : "has no scope";
  const consequence = plan.assumeDisjoint
    ? "nothing keeps other tasks out of its files"
    : `it could touch any file and ${runsAlone(task)}`;
  const wayOut =
    unscoped.length > 0
      ? `Add a scope to ${series(unscoped.map(({ id }) => quote(id)))}, and it will take theirs.`
      : `Add a scope with the paths that it will edit${source.location.length > 0 ? ": a location locks nothing" : ""}.`;
  return {
    span: source.head,
    message: `${quote(task.id)} ${fact}, so ${consequence}. ${wayOut}`,
    related: [
      ...source.location.slice(0, 1).map((span) => ({ span, message: "This location could be its scope." })),
      ...unscoped
        .slice(0, 10)
        .map((subtask) => ({ span: subtask.source.head, message: `${quote(subtask.id)} has no scope.` })),
    ],
    fixes: () => {
      const location = unique(source.location.map(({ value }) => normalizePath(value.replace(/:\d+(-\d+)?$/, ""))));
      const named = pathsInProse(task, plan.files).filter((path) => isPathGlob(path) || /\/.*\.\w+$|\/.+\//.test(path));
      const offers = [location, named, ...likelyPaths(task, plan.files).map((path) => [path])].filter(
        (paths) => paths.length > 0,
      );
      const byTitle = new Map(offers.map((paths) => [`Add scope: ${series(paths)}`, paths]));
      return [
        ...[...byTitle].map(([title, paths]) => ({ title, edits: editor.addEntries(source, "scope", paths) })),
        { title: "Add scope", edits: editor.startEntry(source, "scope") },
      ];
    },
  };
});

const runsAlone = ({ parent }: Task): string =>
  parent ? `must run alone, as must ${quote(parent.id)}` : "must run alone";
