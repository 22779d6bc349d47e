// Drives the git layer of a run by itself, in this process, on a real repository.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { checkStack, prepareWork, publish, readLandings, removeWork, sealWork } from "../../server/src/hosts/git";
import { gitEnv, repositoryWith } from "./git";
import { checkoutAt, shopWith } from "./runs";

/** Call it in a `describe`. The layer's own git then has the same settings as the tests'. */
export function useTestGit() {
  const variables = {
    ...gitEnv,
    ...{ GIT_CONFIG_COUNT: "1", GIT_CONFIG_KEY_0: "protocol.file.allow", GIT_CONFIG_VALUE_0: "always" },
  };
  const earlier = Object.keys(variables).map((name) => [name, process.env[name]]);
  before(() => Object.assign(process.env, variables));
  after(() => {
    for (const [name, value] of earlier) {
      if (value === undefined) Reflect.deleteProperty(process.env, name);
      else process.env[name] = value;
    }
  });
}

/** A repository with a run. Each task's written scope is `src/ID/`. */
export function sceneWith(files = {}, settings = {}) {
  const shop = shopWith(files);
  const commonFolder = join(shop.path, ".git");
  const site = {
    ...{ commonFolder, checkout: shop.path, anyFolder: shop.path, root: "", base: "main" },
    ...{ folder: join(commonFolder, "orchplan/runs/tasks-0"), setupInputs: [], planFile: "tasks.md" },
    planFiles: ["tasks.md"],
    ...settings,
  };
  mkdirSync(site.folder, { recursive: true });
  const ran = [];
  const shell = (command, cwd, env) => {
    ran.push(command);
    const { status, stdout, stderr } = spawnSync("sh", ["-c", command], { cwd, env: { ...process.env, ...env } });
    const ending = `ended with status ${status}`;
    return Promise.resolve({ ok: status === 0, timedOut: false, ending, output: `${stdout}${stderr}`.trimEnd() });
  };

  async function begin(id, view = {}) {
    let work;
    const task = {
      id,
      isInWrittenScope: (path) => path.startsWith(`src/${id}/`),
      recordFiles: [],
      isOwnTick: () => false,
      ...view,
    };
    const prepare = (isUntouched = false, given = shell) => {
      const onPlaced = (placed) => Promise.resolve(void (work = placed));
      return prepareWork(site, { name: id, work, taken: [], isUntouched, onPlaced, shell: given });
    };
    const prepared = await prepare(true);
    return {
      ...checkoutAt(work.worktree),
      ...{ id, task, prepare, prepared },
      work: () => work,
      has: (path) => existsSync(join(work.worktree, path)),
      sh: (command) => assert.equal(spawnSync("sh", ["-ec", command], { cwd: work.worktree }).status, 0, command),
      seal: () => sealWork(site, work, task),
    };
  }

  /** Seals, checks, publishes and tidies up. `failure` is the first that any step gives. */
  async function land(workers, { check, facts = {}, entry = {}, baseIsFailing = false, beforePublishing } = {}) {
    const [entries, notes] = [[], []];
    for (const { id, work, task, seal } of [workers].flat()) {
      const sealing = await seal();
      if (sealing.kind !== "sealed") return { notes, ...sealing };
      notes.push(...sealing.notes);
      const commit = { id, title: `Write ${id}`, list: 1, digest: `digest-${id}`, claims: [], ...facts };
      const calls = { tick: () => Promise.resolve([]), judge: () => undefined, validations: [] };
      entries.push({ key: id, work: work(), sealed: sealing.sealed, task, commit, ...calls, ...entry });
    }
    const { refused, verdict, notes: more } = await checkStack(site, entries, { check, shell, baseIsFailing });
    notes.push(...more);
    beforePublishing?.();
    const published = verdict?.kind === "passed" ? await publish(site, verdict.stack) : undefined;
    const landed = published?.kind === "published" ? verdict.stack.candidates : [];
    for (const { work, task, sealed } of entries.filter(({ key }) => landed.some((each) => each.key === key))) {
      const removal = await removeWork(site, work, { task, landed: sealed });
      notes.push(...removal.notes, ...(removal.kept ? [removal.kept.reason] : []));
    }
    const failure = refused[0]?.failure ?? verdict?.failure ?? published?.failure;
    return { failure, notes, landed, changed: landed.flatMap(({ changed }) => changed) };
  }

  return {
    ...{ shop, site, shell, ran, begin, land },
    /** Lands one task, which must succeed, and gives the files that it changed. */
    async landed(worker, terms?) {
      const { failure, changed } = await land(worker, terms);
      assert.equal(failure, undefined);
      return changed;
    },
    /** Begins and lands a task that adds one file. */
    async landNew(id, terms?) {
      const { landed } = await land((await begin(id)).write({ [`src/${id}/f`]: `${id}\n` }), terms);
      return landed[0].commit;
    },
    landings: (recorded = [], plan = site.planFile) => readLandings(site, "main", plan, 1, recorded),
    /** Gives the repository that it is a copy of. */
    addSubmodule() {
      const library = repositoryWith({ version: "1\n" });
      shop.git("submodule", "add", library.path, "vendor/lib");
      shop.commit();
      return library;
    },
  };
}
