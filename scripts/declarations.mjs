import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import ts from "typescript";

/** Writes the declarations of `entry` and of what they import, and so none of the engine's inner ones. */
export function writeDeclarations(entry, folder) {
  const { options } = ts.getParsedCommandLineOfConfigFile(
    "server/tsconfig.json",
    { noEmit: false, incremental: false, declaration: true, emitDeclarationOnly: true },
    ts.sys,
  );
  const program = ts.createProgram([resolve(entry)], options);
  const files = new Set([resolve(entry)]);
  for (const file of files) {
    const { emitSkipped } = program.emit(program.getSourceFile(file), (_, text) => {
      const target = join(folder, relative(dirname(entry), file).replace(/\.ts$/, ".d.ts"));
      mkdirSync(dirname(target), { recursive: true });
      writeFileSync(target, text);
      for (const { fileName } of ts.preProcessFile(text).importedFiles) {
        const { resolvedModule } = ts.resolveModuleName(fileName, file, options, ts.sys);
        if (!fileName.startsWith(".")) throw new Error(`${target} needs ${fileName}, which users will not have.`);
        files.add(resolve(resolvedModule.resolvedFileName));
      }
    });
    if (emitSkipped) throw new Error(`The declarations of ${file} could not be written. Run npm run typecheck.`);
  }
}
