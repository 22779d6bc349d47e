// The entry module of what the preview shows.
export { planView } from "./planView";
export { previewHandlers } from "./requests";
