import { createHash } from "node:crypto";
import { posix, win32 } from "node:path";
import { appendTo } from "../../../server/src/base/collections";
import { Refusal } from "../../../server/src/base/refusal";

/** A Wednesday, at noon in UTC. */
export const NOW = Date.parse("2030-01-09T12:00:00Z");
export const HOUR = 3_600_000;
export const DAY = 24 * HOUR;

/**
 * The in-memory twin of the Node machine. `files` maps a path, which may start with `~`, to its text or to
 * `{ text, modifiedAt, executable, readOnly, link, folder }`. `programs` maps a program's name to `(args, input) => output`,
 * which throws to fail.
 */
export function memoryHost({ files = {}, programs = {}, tables = {}, tracked = {}, env = {}, ...rest } = {}) {
  const { platform = "linux", timeZone = "UTC", now = NOW } = rest;
  const path = platform === "win32" ? win32 : posix;
  const home = platform === "win32" ? "C:\\Users\\me" : "/home/me";
  const full = (name) => path.resolve(name.replace(/^~/, home));
  const disk = new Map();
  const namesIn = new Map();
  const put = (name, entry) => {
    const [file, folder] = [full(name), path.dirname(full(name))];
    if (!disk.has(file) && folder !== file) appendTo(namesIn, folder, file);
    disk.set(file, typeof entry === "string" ? { text: entry } : entry);
    if (!disk.has(folder)) put(folder, { folder: true });
  };
  put("~", { folder: true });
  for (const name of Object.keys(programs)) put(`/usr/bin/${name}`, { text: "", executable: true });
  for (const [name, entry] of Object.entries(files)) put(name, entry);

  function realPath(name, hops = 0) {
    if (path.dirname(name) === name || hops > 40) return name;
    const real = path.join(realPath(path.dirname(name), hops), path.basename(name));
    const link = disk.get(real)?.link;
    return link ? realPath(full(link), hops + 1) : real;
  }
  const entryAt = (name) => disk.get(realPath(path.resolve(name)));
  const kindOf = (entry) => (entry.link ? "link" : entry.folder ? "folder" : "file");

  async function run(program, args, input?) {
    try {
      return { ok: true, output: programs[path.basename(program)](args, input) ?? "", complaint: "" };
    } catch (error) {
      return { ok: false, output: "", complaint: error.message };
    }
  }

  const machine = () => ({
    platform,
    home,
    path,
    timeZone,
    env: { PATH: "/usr/bin", ...env },
    now: () => now,
    digest: (text) => createHash("sha1").update(text).digest("hex"),
    realPath: (name) => realPath(name),
    stat(name) {
      const entry = entryAt(name);
      if (!entry || entry.link) return undefined;
      const { text = "", modifiedAt = NOW - 30 * DAY, executable = false } = entry;
      return { kind: kindOf(entry), size: text.length, modifiedAt, executable };
    },
    list: (folder) =>
      (namesIn.get(realPath(folder)) ?? [])
        .map((name) => ({ name: path.basename(name), kind: kindOf(disk.get(name)) }))
        .sort((a, b) => (a.name < b.name ? -1 : 1)),
    read(file, maxBytes) {
      const text = entryAt(file)?.text;
      if (text === undefined || text.length > maxBytes) throw new Refusal(`cannot read ${file}`);
      return { file, text: text.replace(/^\uFEFF/, ""), hasByteOrderMark: text.startsWith("\uFEFF") };
    },
    peek: (file) => entryAt(file)?.text ?? "",
    tracked: (repository) => Object.entries(tracked).find(([name]) => full(name) === repository)?.[1],
    tables: async () => new Map(Object.entries(tables)),
    ask: run,
  });

  const writer = {
    obstacleTo: (file) => (entryAt(file)?.readOnly ? "it is read-only" : undefined),
    hold: (_target, work) => work(),
    replace: async ({ file }, text) => put(realPath(file), { text, modifiedAt: NOW }),
    tell: run,
  };
  return { machine, writer, put, textOf: (name) => entryAt(full(name))?.text };
}
