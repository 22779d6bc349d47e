import { readFileSync } from "node:fs";
import { join } from "node:path";

export const projectFile = (path) => readFileSync(join(__dirname, "../..", path), "utf8");

/** The contents of a document's fenced blocks in one language. */
export const fencedBlocks = (text, language) =>
  [...text.matchAll(/^(`{3,})(\w*)\n([^]*?)^\1$/gm)].filter((match) => match[2] === language).map((match) => match[3]);
