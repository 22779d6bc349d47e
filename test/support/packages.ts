// The two packages. `npm test` makes each once for all its processes; under Mocha alone, the first test that asks does.
import { writeTarball, writeVsixQuietly } from "../../scripts/archives.mjs";
import { folderWith } from "./scratch";

export const vsixFile = async () => (process.env.ORCHPLAN_VSIX ??= await writeVsixQuietly(folderWith()));

export const tarballFile = () => (process.env.ORCHPLAN_TARBALL ??= writeTarball(folderWith()));
