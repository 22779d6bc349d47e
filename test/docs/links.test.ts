import assert from "node:assert/strict";
import { existsSync, readdirSync } from "node:fs";
import { join, posix } from "node:path";
import { root } from "../../scripts/project.mjs";
import { projectFile } from "../support/markdown";

const pages = readdirSync(join(root, "docs"))
  .filter((name) => name.endsWith(".md"))
  .map((name) => `docs/${name}`);

const proseOf = (page) => projectFile(page).replace(/^(`{3,})[^]*?^\1$/gm, "");

const linksOf = (page) =>
  [
    ...proseOf(page)
      .replace(/`[^`\n]*`/g, "")
      .matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g),
  ].map(([, path, anchor]) => ({
    path: path ? posix.join(posix.dirname(page), path) : page,
    anchor,
  }));

const anchorsOf = (page) =>
  [...proseOf(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

describe("the manual's links", () => {
  it("lead to files and headings that exist", () => {
    const broken = ["README.md", ...pages].flatMap((page) =>
      linksOf(page)
        .filter(({ path, anchor }) => !existsSync(join(root, path)) || (anchor && !anchorsOf(path).includes(anchor)))
        .map(({ path, anchor = "" }) => `${page} → ${path}#${anchor}`),
    );
    assert.deepEqual(broken, []);
  });

  it("reach every page from the README", () => {
    const reached = linksOf("README.md").map(({ path }) => path);
    assert.deepEqual(
      pages.filter((page) => !reached.includes(page)),
      [],
    );
  });
});
