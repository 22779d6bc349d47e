import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const SECTION = /^## `(\w+)`\n.*?(?=^## |(?![^]))/gms;
const RELATIVE_LINK = /\[([^\]]+)\]\((?!https?:)[^)]+\)/g;

/** Cuts the manual into one page per diagnostic code, so that a code's link needs no network. */
export function writeExplanations(manual, folder) {
  mkdirSync(folder, { recursive: true });
  for (const [section, code] of readFileSync(manual, "utf8").matchAll(SECTION)) {
    writeFileSync(join(folder, `${code}.md`), `${section.slice(1).replace(RELATIVE_LINK, "$1").trimEnd()}\n`);
  }
}
