// Lesson 9's SMO, for pages that have no Python behind them. C must be finite.
/* exported fit */

const TOLERANCE = 1e-6;
const MAX_STEPS = 1000000;
const LAST_STEPS = 2000;

const squared = (x, z) => (x[0] - z[0]) ** 2 + (x[1] - z[1]) ** 2;

function kernelFunction({ name, degree, c, gamma, sigma }) {
  const dot = (x, z) => x[0] * z[0] + x[1] * z[1];
  return {
    linear: dot,
    polynomial: (x, z) => (c + gamma * dot(x, z)) ** degree,
    gaussian: (x, z) => Math.exp(-squared(x, z) / (2 * sigma ** 2)),
  }[name];
}

/** Of the βᵢ = yᵢαᵢ that can rise, the steepest; of those that can fall, the least steep. */
function worstPair(slope, beta, low, high) {
  let [i, j] = [-1, -1];
  for (let k = 0; k < slope.length; k++) {
    if (beta[k] < high[k] && (i < 0 || slope[k] > slope[i])) i = k;
    if (beta[k] > low[k] && (j < 0 || slope[k] < slope[j])) j = k;
  }
  return [i, j];
}

/** Returns {alpha, normSquared, f}, or null if it has not converged. It yields to let a page breathe. */
function* fit({ points, kernel, C }) {
  const k = kernelFunction(kernel);
  const K = points.map((x) => Float64Array.from(points, (z) => k(x, z)));
  const y = Float64Array.from(points, (point) => point[2]);
  const [low, high] = [
    y.map((sign) => Math.min(0, sign * C)),
    y.map((sign) => Math.max(0, sign * C)),
  ];
  const [beta, slope] = [y.map(() => 0), y.slice()];

  function step(tolerance) {
    const [i, j] = worstPair(slope, beta, low, high);
    const violation = slope[i] - slope[j];
    if (!(violation >= tolerance)) return false;
    const [Ki, Kj] = [K[i], K[j]];
    const curvature = Math.max(Ki[i] + Kj[j] - 2 * Ki[j], 0); // zero if the images coincide
    const [toRise, toFall] = [high[i] - beta[i], beta[j] - low[j]];
    const t = Math.min(violation / curvature, toRise, toFall);
    // What comes within rounding of a bound is put on it, or it would pass for a free point.
    beta[i] = toRise - t <= 1e-12 * t ? high[i] : beta[i] + t;
    beta[j] = toFall - t <= 1e-12 * t ? low[j] : beta[j] - t;
    for (let m = 0; m < slope.length; m++) slope[m] -= t * (Ki[m] - Kj[m]);
    return true;
  }
  for (let steps = 1; steps <= MAX_STEPS && step(TOLERANCE); steps++) if (steps % 1000 === 0) yield;
  // Far from the points a narrow Gaussian's f is b alone, so the sign of even a tiny b shows.
  for (let steps = 0; steps < LAST_STEPS && step(1e-15); steps++);

  // The slopes have gathered rounding errors on the way, so the verdict uses new ones.
  const support = [...beta.keys()].filter((m) => beta[m] !== 0);
  const sum = (x) => support.reduce((total, m) => total + beta[m] * k(points[m], x), 0);
  const sums = points.map(sum);
  const slopes = y.map((sign, m) => sign - sums[m]);
  const [i, j] = worstPair(slopes, beta, low, high);
  if (!(slopes[i] - slopes[j] < 10 * TOLERANCE)) return null;
  const middle = (slopes[i] + slopes[j]) / 2;
  const b = Math.abs(middle) > Math.max(1e-14, slopes[i] - slopes[j]) ? middle : 0;
  const normSquared = sums.reduce((total, value, m) => total + beta[m] * value, 0);
  const f = (x) => sum(x) + b || (kernel.name === "gaussian" ? faintSign(x) : 0);

  /** Where every Gaussian has underflowed to 0, f still has a sign. */
  function faintSign(x) {
    const powers = support.map((m) => squared(points[m], x) / (2 * kernel.sigma ** 2));
    const least = Math.min(...powers);
    const terms = support.map((m, place) => beta[m] * Math.exp(least - powers[place]));
    return Math.sign(terms.reduce((total, term) => total + term, 0)) * Number.MIN_VALUE;
  }
  return { alpha: Array.from(beta, Math.abs), normSquared, f };
}
