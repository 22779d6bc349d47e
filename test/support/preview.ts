import { analyze } from "../../server/src/planner/analysis";
import { previewHandlers } from "../../server/src/planner/preview/requests";

/** Sees `files`, which gives the text for each path. A path serves as its own URI. */
const workspaceOf = (files: Record<string, string>) => ({
  read: (path: string) => files[path],
  list: (folder: string) => [
    ...new Set(
      Object.keys(files).flatMap((path) =>
        path.startsWith(`${folder}/`) ? path.slice(folder.length + 1).replace(/\/.*/, "/") : [],
      ),
    ),
  ],
});

/** What the server answers to one of the preview's requests. `params.files` holds the files around the document. */
export function previewOf(method: string, { files = {}, ...params }) {
  const handlers = previewHandlers({
    analyze: ({ uri, text, cap, assumeDisjoint, parallel }) =>
      analyze(text, { path: uri, cap, assumeDisjoint, parallel, workspace: workspaceOf(files) }),
    pause: async () => true,
    uriOf: (query, path) => path,
  });
  return handlers[method]({ uri: "tasks.md", ...params });
}

export const viewOf = (text: string, options = {}) => previewOf("orchplan/preview", { text, ...options }).plan;
