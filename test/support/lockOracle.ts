/** The rules for locks once more, in their plainest form, to check the scheduler against. */
function prefixes(entry) {
  const braces = /^(.*)\{(.*)\}(.*)$/.exec(entry);
  if (braces) return braces[2].split(",").flatMap((choice) => prefixes(braces[1] + choice + braces[3]));
  const path = entry.toLowerCase();
  return [path.includes("*") ? path.slice(0, path.indexOf("*")) : `${path}/`];
}

function locks(task) {
  const open = task.subtasks.filter(({ done }) => !done);
  const own = task.scope.entries.filter(({ inherited }) => !inherited || open.length === 0);
  const all = [...own.flatMap(({ path }) => prefixes(path)), ...open.flatMap(locks)];
  return all.length > 0 ? all : [task.source.parallel ? `\0${task.id}/` : ""];
}

const overlap = (ours, theirs) => ours.some((a) => theirs.some((b) => a.startsWith(b) || b.startsWith(a)));

export const entriesConflict = (a, b) => overlap(prefixes(a), prefixes(b));

export const tasksConflict = (a, b) => overlap(locks(a), locks(b));
