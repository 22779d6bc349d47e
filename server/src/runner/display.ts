// The entry module for a client that only shows a run, and must not bundle the engine.
export { finishText, progressText } from "./runText";
