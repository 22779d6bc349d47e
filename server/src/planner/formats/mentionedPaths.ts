export * from "../paths/mentionedPaths";
