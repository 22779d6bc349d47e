import { analyze, workspaceInMemory } from "../../server/src/planner";
import { previewHandlers } from "../../server/src/planner/preview/requests";

const pathOf = (uri: string) => uri.replace(/^file:\/\//, "");

/** What the server answers to one of the preview's requests. `files`, by URI, lie around the document. */
export function previewOf(method: string, { files = {}, ...params }) {
  const handlers = previewHandlers({
    analyze: ({ uri, text, cap, assumeDisjoint, parallel }) =>
      analyze(text, {
        path: pathOf(uri),
        cap,
        assumeDisjoint,
        parallel,
        workspace: workspaceInMemory(new Map(Object.keys(files).map((uri) => [pathOf(uri), files[uri]]))),
      }),
    pause: async () => true,
    uriOf: (query, path) => `file://${path}`,
  });
  return handlers[method]({ uri: "tasks.md", ...params });
}

export const viewOf = (text: string, options = {}) => previewOf("orchplan/preview", { text, ...options }).plan;
