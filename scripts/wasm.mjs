import { readFileSync } from "node:fs";

/** An imported .wasm is its bytes, read from a file beside the bundle. Inlined as base64 it would zip a third larger. */
export const wasmBesideBundle = {
  name: "wasm-beside-bundle",
  setup(build) {
    build.onLoad({ filter: /\.wasm$/ }, ({ path, suffix }) => {
      if (suffix) return { contents: readFileSync(path), loader: "file" };
      const contents = `
        import { readFileSync } from "node:fs";
        import file from ${JSON.stringify(`${path}?file`)};
        export default new Uint8Array(readFileSync(new URL(file, import.meta.url)));`;
      return { contents };
    });
  },
};
