import { analyze } from "../../server/src/planner/analysis";
import { previewHandlers } from "../../server/src/planner/preview/requests";

const handlers = previewHandlers({
  analyze: ({ uri, text, cap, assumeDisjoint }) => analyze(text, { path: uri, cap, assumeDisjoint }),
  pause: async () => true,
});

/** What the server answers to one of the preview's requests. */
export const previewOf = (method: string, params) => handlers[method]({ uri: "tasks.md", list: 0, ...params });

export const viewOf = (text: string, options = {}) => previewOf("orchplan/preview", { text, ...options }).plan;
