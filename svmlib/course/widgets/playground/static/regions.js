// The regions f > −1, f > 0 and f > 1 by marching squares, in the form that scene.py gives them.
/* exported regions */

function regions(f, { low, high }) {
  // The grid overhangs the view, and its rim lies below every level, so each outline closes unseen.
  const [us, vs] = [125, 100].map((cells) =>
    Array.from({ length: cells + 5 }, (_, k) => (k - 2) / cells),
  );
  const nodes = vs.flatMap((v, row) =>
    us.map((u, column) => {
      const rim = row % (vs.length - 1) === 0 || column % (us.length - 1) === 0;
      const x = [low[0] + u * (high[0] - low[0]), low[1] + v * (high[1] - low[1])];
      return { u, v, height: rim ? -2 : f(x) };
    }),
  );
  return [-1, 0, 1].map((level) => outline(nodes, us.length, level));
}

function outline(nodes, columns, level) {
  const inside = nodes.map(({ height }) => height > level);
  const name = ([a, b]) => Math.min(a, b) * nodes.length + Math.max(a, b);
  // In each cell, the curve goes from an edge that leaves the region to one that enters it.
  const next = new Map();
  for (let corner = 0; corner < nodes.length - columns - 1; corner++) {
    const cell = [corner, corner + 1, corner + columns + 1, corner + columns];
    if (cell.every((node) => inside[node] === inside[corner])) continue;
    const edges = cell.map((node, k) => [node, cell[(k + 1) % 4]]);
    const crossed = edges.filter(([a, b]) => inside[a] !== inside[b]);
    // At a saddle, the cell's middle decides which corners are joined.
    const turn = cell.reduce((sum, node) => sum + nodes[node].height, 0) / 4 > level ? 1 : -1;
    crossed.forEach((edge, k) => {
      if (inside[edge[0]]) next.set(name(edge), crossed.at((k + turn) % crossed.length));
    });
  }
  let path = "";
  for (let [key] of next) {
    const vertices = [];
    while (next.has(key)) {
      const edge = next.get(key);
      next.delete(key);
      key = name(edge);
      const [a, b] = edge.map((node) => nodes[node]);
      const t = (level - a.height) / (b.height - a.height);
      const [u, v] = [a.u + t * (b.u - a.u), a.v + t * (b.v - a.v)];
      vertices.push(`${Math.round(10000 * u)} ${Math.round(10000 * (1 - v))}`);
    }
    path += `M${vertices.join(" ")}Z`;
  }
  return path;
}
