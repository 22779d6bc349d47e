const LONGEST_NAME = 40;

/** A name that git takes for a branch, and every system for a folder. Windows keeps some names for devices. */
export function safeName(text: string, isTaken: (name: string) => boolean = () => false): string {
  const words = text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/\p{M}/gu, "")
    .replace(/[^a-z\d]+/g, "-")
    .slice(0, LONGEST_NAME)
    .replace(/^-|-$/g, "");
  const wanted = words === "" ? "task" : /^(con|prn|aux|nul|(com|lpt)\d)$/.test(words) ? `task-${words}` : words;
  let name = wanted;
  for (let number = 2; isTaken(name); number++) name = `${wanted}-${number}`;
  return name;
}
