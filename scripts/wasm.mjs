import { readFileSync } from "node:fs";
import { brotliCompressSync, constants } from "node:zlib";

const compressed = (bytes) => brotliCompressSync(bytes, { params: { [constants.BROTLI_PARAM_QUALITY]: 9 } });

/** An imported .wasm is its bytes, read from a file beside the bundle. Brotli keeps it smaller than the .vsix's zip would. */
export const wasmBesideBundle = {
  name: "wasm-beside-bundle",
  setup(build) {
    build.onResolve({ filter: /\.wasm\.br$/ }, ({ path }) => ({ path }));
    build.onLoad({ filter: /\.wasm\.br$/ }, ({ path }) => ({
      contents: compressed(readFileSync(path.replace(/\.br$/, ""))),
      loader: "file",
    }));
    build.onLoad({ filter: /\.wasm$/ }, ({ path }) => {
      const contents = `
        import { readFileSync } from "node:fs";
        import { brotliDecompressSync } from "node:zlib";
        import file from ${JSON.stringify(`${path}.br`)};
        export default new Uint8Array(brotliDecompressSync(readFileSync(new URL(file, import.meta.url))));`;
      return { contents };
    });
  },
};
