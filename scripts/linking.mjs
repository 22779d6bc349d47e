// esbuild plugins that decide how a bundle reaches what it imports.

/** Leaves imports to other files of `dist/`. `files` maps an import, as the source spells it, to its file. */
export const leftTo = (files) => ({
  name: "left-to",
  setup(build) {
    // To import CommonJS, Node would first scan all of it for names, so it is required from a stand-in.
    build.onLoad({ filter: /./, namespace: "stand-in" }, ({ path }) => ({
      contents: `module.exports = require("./${path}");`,
    }));
    build.onResolve({ filter: /./ }, ({ path, namespace }) => {
      if (namespace === "stand-in") return { path, external: true };
      if (!Object.hasOwn(files, path)) return undefined;
      const file = files[path];
      return file.endsWith(".cjs") ? { path: file, namespace: "stand-in" } : { path: `./${file}`, external: true };
    });
  },
});

/** esbuild copies all the exports of a CommonJS package for each file that imports it. This has them share one copy. */
export const wrappedOnce = (name) => ({
  name: "wrapped-once",
  setup(build) {
    build.onResolve({ filter: new RegExp(`^${name}$`), namespace: "file" }, () => ({ path: name, namespace: "once" }));
    build.onLoad({ filter: /./, namespace: "once" }, () => ({
      contents: `export * from "${name}";`,
      resolveDir: build.initialOptions.absWorkingDir,
    }));
  },
});
