import { parentOf } from "../formats/workspace";
import { type Language, perhaps } from "./language";
import { endingsOf, joinPath } from "./plannedProject";

const IMPORT = /\bimport (?:\([^()]{0,4000}\)|(?:[\w.]{1,40} )?"[^"\s]{1,200}")/g;

/** An import names a package, which is all the files of a folder but its tests. */
export const go: Language = {
  files: /\.go$/,

  importsIn: (text) =>
    [...text.matchAll(IMPORT)].flatMap(([statement]) =>
      Array.from(statement.matchAll(/"([^"\s]+)"/g), ([, name = ""]) => ({ name, written: name })),
    ),

  resolve(name, importer, project) {
    const filesIn = (folder: string): string[] =>
      project.plannedIn(folder).filter((path) => path.endsWith(".go") && !path.endsWith("_test.go"));
    const manifest = project.nearest(parentOf(importer), "go.mod") ?? "go.mod";
    const module = /^module\s+"?([^\s"]+)/m.exec(project.textOf(manifest) ?? "")?.[1];
    if (module === undefined) return perhaps(project.plannedFoldersEndingIn(endingsOf(name).slice(1)).flatMap(filesIn));
    if (!`${name}/`.startsWith(`${module}/`)) return undefined;
    const folder = joinPath(parentOf(manifest), name.slice(module.length + 1));
    const paths = filesIn(folder);
    // A package that is there already may well hold what the importer needs.
    return paths.length > 0 ? { paths, isSure: !project.exists(folder) } : perhaps([joinPath(folder, "doc.go")]);
  },
};
