import { readdirSync, readFileSync } from "node:fs";

/** The build cuts the manual's diagnostics page into one file for each code, beside the bundles. */
export const explanationsFolder = new URL("diagnostics", import.meta.url).href;

export function readExplanations(): Map<string, string> {
  const read = (name: string): string => readFileSync(new URL(`${explanationsFolder}/${name}`), "utf8");
  return new Map(readdirSync(new URL(explanationsFolder)).map((name) => [name.replace(/\.md$/, ""), read(name)]));
}
