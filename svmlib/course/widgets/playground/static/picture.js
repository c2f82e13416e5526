// Draws a position and its result. It neither edits nor solves.
//
// position: {points: [[x₁, x₂, ±1], …], kernel, C, view: {low, high, names}}
// result:   {status, heights, cuts, alpha, f, margin} or {status, hulls, shared}; see result.py
/* global svg, renew, marker, star, numeral, regions */
/* exported Picture */

class Picture {
  static SHAPE = 1.25;
  static NUMBERED = 12; // with more points than this, their numbers would hide them

  constructor() {
    this.axes = svg("g", { class: "svm-axes" });
    // Regions come as paths in a square of side 10,000, and this element stretches and clips them.
    this.field = svg("svg", {
      class: "svm-field",
      viewBox: "0 0 10000 10000",
      preserveAspectRatio: "none",
    });
    this.marks = svg("g", { class: "svm-marks" });
    this.points = svg("g", { class: "svm-points" });
    this.proof = svg("g");
    this.element = svg("svg", {}, this.field, this.axes, this.marks, this.points, this.proof);
  }

  /** Lay out the axes in real pixels, so that text keeps its size on a phone. */
  frame(view, width) {
    if (view === this.view && width === this.width) return;
    Object.assign(this, { view, width });
    const [across, up] = [0, 1].map((k) => ticks(view.low[k], view.high[k]));
    const left = 28 + 7 * Math.max(2, ...up.map(([, text]) => text.length));
    const inner = width - left - 6;
    const box = (this.box = { x: left, y: 6, width: inner, height: inner / Picture.SHAPE });
    const bottom = box.y + box.height;
    this.element.setAttribute("viewBox", `0 0 ${width} ${bottom + 36}`);
    for (const [name, value] of Object.entries(box)) this.field.setAttribute(name, value);

    const longest = Math.max(...across.map(([, text]) => text.length));
    const every = Math.ceil((across.length * (7 * longest + 12)) / inner);
    const turned = `translate(12 ${box.y + box.height / 2}) rotate(-90)`;
    this.axes.replaceChildren(
      ...across.flatMap(([value, text], k) => {
        const [x] = this.toPixels([value, 0]);
        const label = svg("text", { x, y: bottom + 15 }, k % every ? "" : text);
        return [svg("path", { d: `M${x} ${box.y}V${bottom}` }), label];
      }),
      ...up.flatMap(([value, text]) => {
        const [, y] = this.toPixels([0, value]);
        const label = svg("text", { x: left - 6, y: y + 4, class: "svm-beside" }, text);
        return [svg("path", { d: `M${left} ${y}h${inner}` }), label];
      }),
      svg("rect", box),
      svg("text", { x: left + inner / 2, y: bottom + 31, class: "svm-name" }, view.names[0]),
      svg("text", { transform: turned, class: "svm-name" }, view.names[1]),
    );
  }

  toPixels(point) {
    const { low, high } = this.view;
    const [u, v] = [0, 1].map((k) => (point[k] - low[k]) / (high[k] - low[k]));
    return [this.box.x + u * this.box.width, this.box.y + (1 - v) * this.box.height];
  }

  toData([x, y]) {
    const { low, high } = this.view;
    const shares = [(x - this.box.x) / this.box.width, 1 - (y - this.box.y) / this.box.height];
    return shares.map((share, k) => low[k] + share * (high[k] - low[k]));
  }

  /** Where a pointer or a touch is, in the picture's pixels. A slide may have scaled them. */
  locate({ clientX, clientY }) {
    const { left, top, width } = this.element.getBoundingClientRect();
    return [clientX - left, clientY - top].map((offset) => (offset * this.width) / width);
  }

  drawField(result) {
    if (result === this.result) return;
    this.result = result;
    const [above, positive, beyond] = result?.heights ? regions(result) : [];
    const path = (name, d) => svg("path", { class: name, d });
    const { low, high } = this.view;
    const share = (point, k) => (point[k] - low[k]) / (high[k] - low[k]);
    const place = (point) => [10000 * share(point, 0), 10000 * (1 - share(point, 1))];
    const hull = (corners, k) =>
      path(`svm-hull svm-${k ? "positive" : "negative"}`, `M${corners.map(place).join(" ")}Z`);
    const parts = result?.heights
      ? [
          svg("rect", { class: "svm-below", width: 10000, height: 10000 }),
          path("svm-margin svm-above", above),
          path("svm-boundary", positive),
          path("svm-margin svm-beyond", beyond),
        ]
      : (result?.hulls ?? []).map(hull);
    this.field.replaceChildren(...parts);
  }

  drawPoints(points, result, selected) {
    const radius = (points.length > 100 ? 4 : points.length > 20 ? 5.5 : 7) - (this.width < 420);
    const at = (pixels, attributes, ...children) =>
      svg("g", { transform: `translate(${pixels})`, ...attributes }, ...children.filter(Boolean));
    const largest = Math.max(0, ...(result?.alpha ?? []));
    const looks = points.map((point, i) => ({
      pixels: this.toPixels(point),
      sign: point[2],
      radius,
      ring: result?.alpha?.[i] > 0 && radius * (1.5 + 1.3 * Math.sqrt(result.alpha[i] / largest)),
      wrong: result?.f && result.f[i] > 0 !== point[2] > 0,
      held: i === selected,
      numbered: i === selected || points.length <= Picture.NUMBERED,
    }));
    renew(this.marks, looks, ({ pixels, ring, wrong }, i) => {
      const [number, half] = [{ "data-number": i + 1 }, 1.45 * radius];
      const square = { x: -half, y: -half, width: 2 * half, height: 2 * half };
      return at(
        pixels,
        {},
        ring && svg("circle", { class: "svm-ring", r: ring, ...number }),
        wrong && svg("rect", { class: "svm-error", ...square, ...number }),
      );
    });
    renew(this.points, looks, ({ pixels, sign, ring, held, numbered }, i) => {
      const offset = 0.71 * (ring || radius + 2) + 3;
      return at(
        pixels,
        { class: "svm-point", "data-number": i + 1 },
        held && svg("circle", { class: "svm-halo", r: 2.2 * radius }),
        marker(sign, radius),
        numbered && svg("text", { x: offset, y: -offset }, i + 1),
      );
    });
    const stars = result?.shared ? [this.toPixels(result.shared)] : [];
    renew(this.proof, stars, (pixels) => at(pixels, {}, star(16)));
  }
}

/** Round values between low and high, each with its text. */
function ticks(low, high) {
  const unit = 10 ** Math.floor(Math.log10((high - low) / 8));
  const step = unit * [1, 2, 5, 10].find((factor) => (high - low) / (factor * unit) <= 8.5);
  const first = Math.ceil(low / step);
  const digits = Math.ceil(Math.log10(Math.max(-low, high) / unit)) + 1;
  return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, k) => {
    const value = (first + k) * step;
    return [value, numeral(value, digits)];
  });
}
