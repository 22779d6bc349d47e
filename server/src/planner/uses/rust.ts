import { expand } from "brace-expansion";
import { parentOf } from "../formats/workspace";
import { type Language, perhaps, surely } from "./language";
import { joinPath, type PlannedProject, withFoldersAbove } from "./plannedProject";

const IMPORT = /(?:^[ \t+]{0,40}|`)(?:pub(?:\([\w ]{1,40}\))? )?(?:use ([\w:{},*\s]{1,2000});|(mod (\w{1,80}));)/gm;
const MOST_NAMES = 100;
/** These stand for their folder. Any other file's modules lie in a folder of its own name. */
const OWNS_ITS_FOLDER = /(^|\/)(mod|lib|main|(tests|examples|benches|bin)\/[^/]+)\.rs$/;

export const rust: Language = {
  files: /\.rs$/,

  importsIn: (text) =>
    [...text.matchAll(IMPORT)].flatMap(([, tree, declaration = "", module = ""]) => {
      if (tree === undefined) return { name: `self::${module}`, written: declaration };
      const names = expand(tree.replace(/\sas\s+\w+|\s/g, ""), { max: MOST_NAMES });
      return names.map((name) => ({ name: name.replace(/[{}]/g, ""), written: tree.replace(/\s[^]*/, "") }));
    }),

  resolve(name, importer, project) {
    const [first = "", ...rest] = name.split("::");
    const own = OWNS_ITS_FOLDER.test(importer) ? parentOf(importer) : importer.replace(/\.rs$/, "");
    if (first === "self") return surely(project.firstOf(filesOf(own, rest)));
    if (first === "super") {
      const ups = rest.lastIndexOf("super") + 1;
      return surely(project.firstOf(filesOf(joinPath(own, "../".repeat(ups + 1)), rest.slice(ups))));
    }
    const source = sourceFolderOf(importer, project);
    if (first === "crate" || first === crateNameOf(source, project))
      return surely(project.firstOf([...filesOf(source, rest), joinPath(source, "lib.rs")]));
    if (/^(std|core|alloc)$/.test(first)) return undefined;
    // Another crate of the workspace lies in a folder of its name. This crate's own name is unknown until it has a manifest.
    const folders = [first, first.replaceAll("_", "-")].map((folder) => `${folder}/src`);
    const endings = folders.flatMap((folder) => [...filesOf(folder, rest), `${folder}/lib.rs`]);
    const unnamed = crateNameOf(source, project) === undefined ? filesOf(source, rest) : [];
    return perhaps(project.plannedEndingIn([...endings, ...unnamed]));
  },
};

/** The files that may define a path of modules and items, the innermost first. */
const filesOf = (folder: string, segments: readonly string[]): string[] =>
  segments
    .map((_, index) => joinPath(folder, ...segments.slice(0, index + 1)))
    .reverse()
    .flatMap((module) => [`${module}.rs`, `${module}/mod.rs`]);

function sourceFolderOf(importer: string, project: PlannedProject): string {
  const manifest = project.nearest(parentOf(importer), "Cargo.toml");
  const inCrate = withFoldersAbove(parentOf(importer)).find((folder) =>
    /(^|\/)(src|tests|examples|benches)$/.test(folder),
  );
  return joinPath(parentOf(inCrate ?? manifest ?? ""), "src");
}

function crateNameOf(source: string, project: PlannedProject): string | undefined {
  const manifest = project.textOf(joinPath(parentOf(source), "Cargo.toml")) ?? "";
  const nameIn = (table: string): string | undefined =>
    new RegExp(String.raw`^\[${table}\](?:\r?\n(?!\[).*)*?\r?\nname\s*=\s*["']([\w-]+)`, "m").exec(manifest)?.[1];
  return (nameIn("lib") ?? nameIn("package"))?.replaceAll("-", "_");
}
