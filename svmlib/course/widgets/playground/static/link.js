// A position as the part of a link after "#".
/* exported toLink, fromLink */

const PARAMETERS = { linear: [], polynomial: ["degree", "c", "gamma"], gaussian: ["sigma"] };

function toLink({ points, kernel, C, view }) {
  const fields = [
    ["kernel", kernel.name],
    ...PARAMETERS[kernel.name].map((name) => [name, kernel[name]]),
    ["C", C],
    ["view", [...view.low, ...view.high]],
    ["points", points.join("_")],
    ["n", points.length], // last, so that a link that was cut short is noticed
  ];
  return fields.map(([name, value]) => `${name}=${String(value).replaceAll("+", "")}`).join("&");
}

/** The position in a link, or null if the link is broken. */
function fromLink(link, { start, limit }) {
  const fields = new URLSearchParams(link);
  const number = (text) => (text?.trim() && Math.abs(text) < 1e100 ? Number(text) : NaN);
  const numbers = (text) => (text ?? "").split(",").map(number);

  const kernel = { ...start.kernel, name: fields.get("kernel") };
  if (!Object.hasOwn(PARAMETERS, kernel.name)) return null;
  for (const name of PARAMETERS[kernel.name]) kernel[name] = number(fields.get(name));
  const C = number(fields.get("C"));
  const corners = numbers(fields.get("view"));
  const [low, high] = [corners.slice(0, 2), corners.slice(2)];
  const points = fields.get("points") ? fields.get("points").split("_").map(numbers) : [];

  const isWide = (k) => high[k] - low[k] > 1e-12 * Math.abs(low[k]) + 1e-100;
  const isPoint = (point) =>
    point.length === 3 &&
    Math.abs(point[2]) === 1 &&
    [0, 1].every((k) => low[k] <= point[k] && point[k] <= high[k]);
  const sound =
    [C, kernel.degree, kernel.gamma, kernel.sigma].every((value) => value > 0) &&
    Number.isInteger(kernel.degree) &&
    kernel.c >= 0 &&
    corners.length === 4 &&
    [0, 1].every(isWide) &&
    points.length === number(fields.get("n")) &&
    points.length <= limit &&
    points.every(isPoint);
  return sound ? { points, kernel, C, view: { ...start.view, low, high } } : null;
}
