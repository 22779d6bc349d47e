import { parentOf } from "../formats/workspace";
import { type Language, perhaps, surely } from "./language";
import { joinPath } from "./plannedProject";
import { aliasedPaths } from "./tsconfig";

const IMPORT = /\b(?:from|import|require|(?:jest|vi)\.mock) ?\(?\s{0,20}["']([^"'\s?]{1,200})(?:\?\w+)?["']/g;
const EXTENSIONS = ["ts", "tsx", "js", "jsx", "mts", "mjs", "cts", "cjs", "d.ts", "json", "vue", "svelte"];
/** What frameworks map to the source folder, by settings that a task may have yet to write. */
const USUAL_ALIAS = /^(?:[@~#]|\$(?=lib\/))\/?(?<!^@)(.+)/;

export const javaScript: Language = {
  files: /\.([cm]?[jt]sx?|vue|svelte|astro|mdx)$/,

  importsIn: (text) => Array.from(text.matchAll(IMPORT), ([, name = ""]) => ({ name, written: name })),

  resolve(name, importer, project) {
    const folder = parentOf(importer);
    const isRelative = /^\.\.?(\/|$)/.test(name);
    const modules = isRelative ? [joinPath(folder, name)] : aliasedPaths(name, folder, project);
    const found = surely(project.firstOf(modules.flatMap(filesOfModule)));
    if (found) return found;
    // The file may be new in a folder that another task locks as a whole.
    if (isRelative) return perhaps(modules.flatMap((module) => filesOfModule(module).slice(0, 1)));
    const ending = USUAL_ALIAS.exec(name)?.[1];
    return perhaps(ending ? project.plannedEndingIn(filesOfModule(ending)) : []);
  },
};

/** In the order in which TypeScript tries them. It takes `./a.js` for `./a.ts`. */
function filesOfModule(module: string): string[] {
  const [, stem, kind = "", jsx = ""] = /^(.+)\.([cm]?)js(x?)$/.exec(module) ?? [];
  if (stem) return [`${stem}.${kind}ts${jsx}`, `${stem}.tsx`, module];
  return [
    ...EXTENSIONS.map((extension) => `${module}.${extension}`),
    ...EXTENSIONS.map((extension) => joinPath(module, `index.${extension}`)),
    ...(/[^/]\.\w+$/.test(module) ? [module] : []),
  ];
}
