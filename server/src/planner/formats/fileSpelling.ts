export * from "../paths/spelling";
