import { parentOf } from "../formats/workspace";
import { type Language, perhaps, surely } from "./language";
import { joinPath, withFoldersAbove } from "./plannedProject";

const IMPORT =
  /(?:^[ \t+]{0,40}|`)(?:from ([\w.]{1,200}) import (\([^()]{0,2000}\)|[\w, *]{1,400})|import ([\w., ]{1,400})(?=$|[`#]))/gm;

/** A name is `shop.cart` for `import shop.cart`, and `shop:cart` for `from shop import cart`, which may be a module. */
export const python: Language = {
  files: /\.pyi?$/,

  importsIn: (text) =>
    [...text.matchAll(IMPORT)].flatMap(([, module, members = "", modules = ""]) =>
      module === undefined
        ? namesIn(modules).map((name) => ({ name, written: name }))
        : namesIn(members).map((member) => ({ name: `${module}:${member}`, written: `from ${module} import` })),
    ),

  resolve(name, importer, project) {
    const [, dots = "", dotted = "", member] = /^(\.*)([^:]*)(?::(.*))?/.exec(name) ?? [];
    const module = dotted.replaceAll(".", "/");
    const modules = member === undefined ? [module] : [joinPath(module, member), module];
    const endings = modules.flatMap((each) => [...(each ? [`${each}.py`] : []), joinPath(each, "__init__.py")]);
    const under = (root: string): string[] => endings.map((ending) => joinPath(root, ending));
    const folder = parentOf(importer);
    if (dots) return surely(project.firstOf(under(joinPath(folder, "../".repeat(dots.length - 1)))));

    // A package is never on the search path. Which other folders are is up to the way that the code is run.
    const roots = withFoldersAbove(folder).filter((each) => !project.has(joinPath(each, "__init__.py")));
    const found = project.firstOf(roots.flatMap((root) => [...under(root), ...under(joinPath(root, "src"))]));
    // `import logging` is more likely the library's than the file's next door.
    const mayBeLibrary = !module.includes("/") && found === joinPath(folder, `${module}.py`);
    if (found !== undefined) return { paths: [found], isSure: !mayBeLibrary };
    return perhaps(project.plannedEndingIn(endings.filter((ending) => ending.includes("/"))));
  },
};

const namesIn = (list: string): string[] =>
  list
    .replace(/#.*/g, "")
    .split(",")
    .flatMap((entry) => /[\w.*]+/.exec(entry)?.[0] ?? []);
