export { isFolder, readDocument } from "./diskWorkspace";
export { Projects } from "./projects";
