export * from "../paths/scopeEntry";
