// The entry module for reading `.orchplan.json`, which is loaded only for a project that has the file.
export { brokenConfig, type ProjectConfig, readProjectConfig } from "./projectFile";
