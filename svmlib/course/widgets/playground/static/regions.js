// The regions f > −1, f > 0 and f > 1 by marching squares, whoever has solved for f.
/* exported sample, regions */

const [ACROSS, UP] = [126, 101]; // the grid's nodes, about four pixels apart

const HALVINGS = 4;

/**
 * `heights` is f at the nodes, row by row from the lower left corner of the view. `cuts` says how far
 * along an edge f changes sign: a narrow Gaussian is too steep for that to be read from the heights.
 * The edge to the right of a node has the number 2·node, and the edge above it 2·node + 1.
 */
function sample(f, { low, high }) {
  const along = (k, share) => low[k] + share * (high[k] - low[k]);
  const at = (column, row) => f([along(0, column / (ACROSS - 1)), along(1, row / (UP - 1))]);
  const place = (node) => [node % ACROSS, Math.floor(node / ACROSS)];
  const heights = Float64Array.from({ length: ACROSS * UP }, (_, node) => at(...place(node)));
  const cuts = {};
  for (let edge = 0; edge < 2 * heights.length; edge++) {
    const [node, up] = [edge >> 1, edge & 1];
    const [column, row] = place(node);
    let [first, last] = [heights[node], heights[node + (up ? ACROSS : 1)]];
    if ((up ? row === UP - 1 : column === ACROSS - 1) || first > 0 === last > 0) continue;
    let [share, width] = [0, 1];
    for (let k = 0; k < HALVINGS; k++) {
      const t = share + (width /= 2);
      const middle = up ? at(column, row + t) : at(column + t, row);
      if (middle > 0 === first > 0) [share, first] = [t, middle];
      else last = middle;
    }
    cuts[edge] = share + width * (first / (first - last));
  }
  return { heights, cuts };
}

/** Their outlines as SVG paths. The view is a square of side 10,000, with 0 at the top left. */
function regions({ heights, cuts }) {
  // Two more nodes on each side: a copy of the edge, and a rim that lies below every level.
  // So each outline closes, and does so out of sight.
  const padded = new Float64Array((ACROSS + 4) * (UP + 4)).fill(-Infinity);
  const within = (k, count) => Math.max(0, Math.min(count - 1, k));
  for (let row = -1; row <= UP; row++) {
    for (let column = -1; column <= ACROSS; column++) {
      const height = heights[within(row, UP) * ACROSS + within(column, ACROSS)];
      padded[(row + 2) * (ACROSS + 4) + column + 2] = height;
    }
  }
  function cut(a, b) {
    const [column, row] = [(a % (ACROSS + 4)) - 2, Math.floor(a / (ACROSS + 4)) - 2];
    return cuts[2 * (within(row, UP) * ACROSS + within(column, ACROSS)) + (b - a > 1)];
  }
  return [-1, 0, 1].map((level) => outline(padded, ACROSS + 4, level, level ? null : cut));
}

function outline(heights, columns, level, cut) {
  const inside = (node) => heights[node] > level;
  const name = ([a, b]) => Math.min(a, b) * heights.length + Math.max(a, b);
  // In each cell, the curve goes from an edge that leaves the region to one that enters it.
  const next = new Map();
  for (let corner = 0; corner < heights.length - columns - 1; corner++) {
    const above = corner + columns;
    if ((inside(corner) + inside(corner + 1) + inside(above + 1) + inside(above)) % 4 === 0)
      continue;
    const cell = [corner, corner + 1, above + 1, above];
    const edges = cell.map((node, k) => [node, cell[(k + 1) % 4]]);
    const crossed = edges.filter(([a, b]) => inside(a) !== inside(b));
    // At a saddle, the cell's middle decides which corners are joined.
    const turn = cell.reduce((sum, node) => sum + heights[node], 0) / 4 > level ? 1 : -1;
    crossed.forEach((edge, k) => {
      if (inside(edge[0])) next.set(name(edge), crossed.at((k + turn) % crossed.length));
    });
  }

  function crossing(edge) {
    const [a, b] = [Math.min(...edge), Math.max(...edge)];
    const rise = heights[b] - heights[a];
    const t = Number.isFinite(rise) ? (cut?.(a, b) ?? (level - heights[a]) / rise) : 0.5;
    const between = (index) => index(a) + t * (index(b) - index(a)) - 2;
    const u = between((node) => node % columns) / (ACROSS - 1);
    const v = between((node) => Math.floor(node / columns)) / (UP - 1);
    return `${Math.round(10000 * u)} ${Math.round(10000 * (1 - v))}`;
  }

  let path = "";
  for (let [key] of next) {
    const vertices = [];
    while (next.has(key)) {
      const edge = next.get(key);
      next.delete(key);
      key = name(edge);
      vertices.push(crossing(edge));
    }
    path += `M${vertices.join(" ")}Z`;
  }
  return path;
}
