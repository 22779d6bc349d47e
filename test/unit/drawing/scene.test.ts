import fc from "fast-check";
import assert from "node:assert/strict";
import { SceneBuilder } from "../../../server/src/drawing/scene";
import { estimate, wrap } from "../../../server/src/drawing/wrap";

const card = (id: string, title = id) => ({ id, label: id, title });
const graphOf = (columns: string[][], edges: string[]) => ({
  columns: columns.map((ids, index) => ({ title: `Wave ${index + 1}`, cards: ids.map((id) => card(id)) })),
  edges: edges.map((edge) => ({ from: edge.split(">")[0], to: edge.split(">")[1], style: "solid" as const })),
});

/** Points along a path of M, H and C steps. */
function* pointsOn(path: string) {
  let [x, y] = [0, 0];
  for (const [, step, numbers] of path.matchAll(/([MHC])([^MHC]+)/g)) {
    const values = numbers.split(" ").map(Number);
    const curve = step === "H" ? [x, y, values[0], y, values[0], y] : values;
    const along = (t, a, b, c, d) => (1 - t) ** 3 * a + 3 * t * (1 - t) ** 2 * b + 3 * t * t * (1 - t) * c + t ** 3 * d;
    for (let t = 0; t <= 1 && step !== "M"; t += 1 / 32) {
      yield { x: along(t, x, curve[0], curve[2], curve[4]), y: along(t, y, curve[1], curve[3], curve[5]) };
    }
    [x, y] = curve.slice(-2);
  }
}

const inside = (point, box, slack = 0.01) =>
  point.x > box.x + slack &&
  point.x < box.x + box.width - slack &&
  point.y > box.y + slack &&
  point.y < box.y + box.height - slack;

function assertClear(scene) {
  const byId = new Map<string, (typeof scene.cards)[0]>(scene.cards.map((placed) => [placed.card.id, placed]));
  for (const { edge, path, origin } of scene.edges) {
    const [from, to] = [byId.get(edge.from), byId.get(edge.to)];
    const points = [...pointsOn(path)].map(({ x, y }) => ({ x: x + origin.x, y: y + origin.y }));
    assert.ok(inside(points[0], from, -1) && inside(points.at(-1), to, -1), `${edge.from}>${edge.to} misses its cards`);
    const neighbours = scene.cards.filter(({ parent }) => parent === from.parent);
    const crossed = neighbours.find((box) => points.some((point) => inside(point, box)));
    assert.equal(crossed?.card.id, undefined, `${edge.from}>${edge.to} runs through a card`);
  }
  for (const [index, a] of scene.cards.entries()) {
    const below = scene.cards.slice(index + 1).find(({ column }) => column === a.column);
    assert.ok(!below || below.y >= a.y + a.height, `${a.card.id} overlaps the next card`);
  }
}

const anyGraph = (depth: number) =>
  fc.record({
    columns: fc.array(
      fc.array(
        fc.record({
          title: fc.lorem({ maxCount: 14 }),
          inner: depth ? fc.option(anyGraph(depth - 1), { freq: 2 }) : fc.constant(null),
        }),
        { minLength: 1, maxLength: 4 },
      ),
      { minLength: 1, maxLength: depth ? 6 : 3 },
    ),
    links: fc.array(fc.tuple(fc.nat(), fc.nat(), fc.constantFrom("solid", "dashed", "dotted", "broken")), {
      maxLength: 16,
    }),
  });

function named({ columns, links }, prefix = "") {
  const ids = columns.flatMap((cards, column) => cards.map((_, row) => `${prefix}${column}-${row}`));
  return {
    columns: columns.map((cards, column) => ({
      title: "Wave",
      cards: cards.map(({ title, inner }, row) => ({
        ...card(`${prefix}${column}-${row}`, title),
        inner: inner ? { summary: "", graph: named(inner, `${prefix}${column}-${row}/`) } : undefined,
      })),
    })),
    edges: links.map(([from, to, style]) => ({ from: ids[from % ids.length], to: ids[to % ids.length], style })),
  };
}

describe("the scene", () => {
  it("never runs an edge through a card, whichever way the edge points", () => {
    fc.assert(
      fc.property(anyGraph(1), (graph) => assertClear(new SceneBuilder(estimate).scene(named(graph)))),
      { seed: 4, numRuns: 120 },
    );
  });

  it("still avoids the cards when there are too many long edges to give each a lane", () => {
    const columns = Array.from({ length: 80 }, (_, index) => [`t${index}`]);
    const scene = new SceneBuilder(estimate).scene(
      graphOf(
        columns,
        columns.slice(0, 40).map((_, index) => `t${index}>t${79 - index}`),
      ),
    );
    assert.equal(scene.edges.length, 40);
    assertClear(scene);
  });

  it("draws all-to-all edges between two columns through one junction", () => {
    const [left, right] = [
      ["a", "b", "c"],
      ["x", "y", "z"],
    ];
    const all = left.flatMap((from) => right.map((to) => `${from}>${to}`));
    const midpoints = (edges) => {
      const scene = new SceneBuilder(estimate).scene(graphOf([left, right], edges));
      assertClear(scene);
      const middle = (scene.columns[0].width + scene.columns[1].x) / 2;
      return new Set(
        scene.edges.map(({ path }) => [...pointsOn(path)].find(({ x }) => x >= middle - 0.01).y.toFixed(1)),
      ).size;
    };
    assert.equal(midpoints(all), 1);
    assert.ok(midpoints(all.slice(1)) > 1);
  });

  it("keeps the given order unless another has fewer crossings", () => {
    const order = (edges) =>
      new SceneBuilder(estimate)
        .scene(
          graphOf(
            [
              ["a", "b"],
              ["c", "d"],
            ],
            edges,
          ),
        )
        .cards.map(({ card }) => card.id);
    assert.deepEqual(order(["a>c", "b>d"]), ["a", "b", "c", "d"]);
    assert.deepEqual(order(["a>d", "b>c"]), ["a", "b", "d", "c"]);
  });

  it("does not lay out again when only words changed", () => {
    const builder = new SceneBuilder(estimate);
    const before = builder.scene(graphOf([["a"], ["b"]], ["a>b"]));
    const after = builder.scene(graphOf([["renamed"], ["b"]], ["renamed>b"]));
    assert.equal(after.cards[0].card.id, "renamed");
    assert.equal(after.edges[0].handle, before.edges[0].handle);
    assert.notEqual(builder.scene(graphOf([["a", "c"], ["b"]], ["a>b"])).edges[0].handle, before.edges[0].handle);
  });

  it("leaves out a folded card's inner graph, and edges to cards that are not there", () => {
    const graph = graphOf([["a"]], ["a>gone"]);
    Object.assign(graph.columns[0].cards[0], { inner: { summary: "", graph: graphOf([["b"], ["c"]], ["b>c"]) } });
    const counts = (folded) => {
      const { cards, edges } = new SceneBuilder(estimate).scene(graph, new Set(folded));
      return [cards.length, edges.length];
    };
    assert.deepEqual(counts([]), [3, 1]);
    assert.deepEqual(counts(["a"]), [1, 0]);
  });
});

describe("wrap", () => {
  for (const [text, lines] of Object.entries({
    "": [],
    "one two three": ["one two", "three"],
    "abcdefghijk l": ["abcdefgh", "ijk l"],
    "one two three four five six": ["one two", "three", "four fi…"],
    "🙂🙂🙂🙂🙂": ["🙂🙂🙂🙂", "🙂"],
  })) {
    it(`breaks "${text}"`, () =>
      assert.deepEqual(
        wrap(text, 3, (line) => line.length <= 8),
        lines,
      ));
  }
});
