// The buttons, sliders and read-outs round the picture. Each part is {element, update}.
/* global html, svg, write, fill, numeral, marker, star, grain */
/* exported actions, readouts, settings, pointEditor, legend */

function icon(...shapes) {
  return svg(
    "svg",
    { class: "svm-icon", viewBox: "-11 -11 22 22", "aria-hidden": true },
    ...shapes,
  );
}

function button(text, onclick) {
  return html("button", { type: "button", onclick }, text);
}

function actions(board, { words, classes, presets }) {
  const signs = [-1, 1];
  const choices = signs.map((sign, k) => {
    const choice = button(icon(marker(sign, 6)), () => board.choose(sign));
    choice.append(html("span", {}, classes[k]));
    return choice;
  });
  const menu = html(
    "select",
    { "aria-label": words.presets },
    html("option", { value: "" }, words.presets),
    ...presets.map(({ name }, k) => html("option", { value: k }, name)),
  );
  menu.addEventListener("change", () => {
    if (!menu.value) return;
    const { points, view, kernel: suited } = presets[menu.value];
    // A σ that is not in use may be of quite another scale than these points.
    const { kernel } = board.position;
    const sigma = kernel.name === "gaussian" ? kernel.sigma : suited.sigma;
    board.replace({ points, view, kernel: { ...kernel, sigma } });
  });
  const undo = button(words.undo, () => board.undo());
  const element = html(
    "div",
    { class: "svm-toolbar" },
    html("div", { role: "group", "aria-label": words.add }, words.add, ...choices),
    html(
      "div",
      {},
      menu,
      undo,
      button(words.reset, () => board.replace(board.start)),
      button(words.clear, () => board.replace({ points: [] })),
    ),
  );
  function update() {
    choices.forEach((choice, k) => choice.setAttribute("aria-pressed", signs[k] === board.adding));
    const shown = presets.findIndex(({ points }) => points === board.position.points);
    if (menu.selectedIndex !== shown + 1) menu.selectedIndex = shown + 1;
    undo.setAttribute("aria-disabled", !board.history.length);
  }
  return { element, update };
}

function readouts(board, { words }) {
  const cells = ["margin", "support", "errors"].map((name) => ({
    term: html("span", {}, words[name]),
    value: html("b", { "data-readout": name }),
  }));
  const rows = cells.map(({ term, value }) => html("div", {}, term, value));
  function update(result) {
    const { points, kernel } = board.position;
    write(cells[0].term, kernel.name === "linear" ? words.margin : words.feature_margin);
    const values = result?.alpha && [
      numeral(result.margin),
      result.alpha.filter((alpha) => alpha > 0).length,
      result.f.filter((f, i) => f > 0 !== points[i][2] > 0).length,
    ];
    cells.forEach(({ value }, k) => write(value, values ? values[k] : "–"));
  }
  return { element: html("div", { class: "svm-readouts" }, ...rows), update };
}

/** The round numbers from low to high: each of `factors` times a power of ten. */
function ladder(low, high, factors) {
  const values = [];
  for (let power = Math.floor(Math.log10(low)); power <= Math.log10(high) + 1; power++) {
    values.push(...factors.map((factor) => Number(`${factor}e${power}`)));
  }
  return values.filter((value) => low <= value && value <= high);
}

/** Steps through values(), and through the starting and present values if they are not among them. */
function slider(board, label, values, read, change, text = numeral) {
  const input = html("input", { type: "range", min: 0, "aria-label": label });
  const output = html("span");
  let stops = [];
  input.addEventListener("input", () => board.edit(change(stops[input.value]), label));
  input.addEventListener("change", () => board.settle());
  function update() {
    const present = read(board.position);
    stops = [...new Set([...values(), read(board.start), present])];
    stops.sort((a, b) => (a ?? Infinity) - (b ?? Infinity));
    input.max = stops.length - 1;
    input.value = stops.indexOf(present);
    output.textContent = text(present);
    input.setAttribute("aria-valuetext", text(present));
  }
  const element = html("label", { class: "svm-slider" }, html("span", {}, label), output, input);
  return { element, update };
}

function settings(board, { words, given, hard }) {
  const size = () =>
    Math.max(...board.position.view.high.map((x, k) => x - board.position.view.low[k]));
  // x·z grows with the square of the data's size, and the useful values of C and γ shrink with it.
  const unit = () => 10 ** Math.round(-2 * Math.log10(size() / 6));
  const reach = (low, high) => [low * Math.min(1, unit()), high * Math.max(1, unit())];
  const withKernel = (change) => ({ kernel: { ...board.position.kernel, ...change } });
  const parameter = (name, label, values) =>
    slider(
      board,
      label,
      values,
      ({ kernel }) => kernel[name],
      (value) => withKernel({ [name]: value }),
    );
  const parameters = {
    linear: [],
    polynomial: [
      parameter("degree", words.degree, () => [1, 2, 3, 4, 5, 6]),
      parameter("c", "c", () => [0, 0.1, 0.2, 0.5, 1, 2, 5, 10]),
      parameter("gamma", "γ", () => ladder(...reach(0.1, 10), [1, 2, 5])),
    ],
    gaussian: [
      parameter("sigma", "σ", () => ladder(size() / 100, 2 * size(), [1, 1.5, 2, 3, 5, 7])),
    ],
    ...(given && { given: [] }),
  };
  const formulas = {
    linear: "x·z",
    polynomial: "(c + γ x·z)ᵈ",
    gaussian: "exp(−‖x − z‖²/(2σ²))",
    given,
  };
  const penalty = slider(
    board,
    "C",
    () => [...ladder(...reach(0.001, 1000), [1, 2, 5]), ...(hard ? [null] : [])],
    ({ C }) => C,
    (C) => ({ C }),
    (C) => (C === null ? words.hard : numeral(C)),
  );
  const menu = html(
    "select",
    { "aria-label": words.kernel, onchange: () => board.edit(withKernel({ name: menu.value })) },
    ...Object.keys(parameters).map((name) => html("option", { value: name }, words[name])),
  );
  const formula = html("div", { class: "svm-formula" });
  const sliders = [penalty, ...Object.values(parameters).flat()];
  const element = html(
    "div",
    { class: "svm-settings" },
    penalty.element,
    html("label", { class: "svm-kernel" }, words.kernel, menu),
    formula,
    ...sliders.slice(1).map((part) => part.element),
  );
  let shown = {};
  function update() {
    if (["kernel", "C", "view"].every((part) => shown[part] === board.position[part])) return;
    shown = board.position;
    const { name } = shown.kernel;
    menu.value = name;
    formula.textContent = formula.title = `k(x, z) = ${formulas[name]}`;
    for (const part of sliders) {
      part.element.hidden = part !== penalty && !parameters[name].includes(part);
      if (!part.element.hidden) part.update();
    }
  }
  return { element, update };
}

function pointEditor(board, { words }) {
  const [title, facts] = [html("b"), html("span", { "data-readout": "point" })];
  const boxes = [0, 1].map((k) => {
    const box = html("input", { type: "number", step: "any" });
    box.addEventListener("change", () => board.type(k, box.valueAsNumber));
    return box;
  });
  const editor = html(
    "div",
    {},
    html("div", { "aria-live": "polite" }, title, facts),
    html("div", {}, ...boxes.map((box, k) => html("label", {}, ["x₁", "x₂"][k], box))),
    html(
      "div",
      {},
      button(words.relabel, () => board.relabel()),
      button(words.remove, () => board.remove()),
    ),
  );
  const help = html("p", {}, words.help);
  let shown;
  function update(result) {
    const i = board.selected;
    const point = board.position.points[i];
    [editor.hidden, help.hidden] = [!point, Boolean(point)];
    if (!point) return;
    write(title, fill(words.point, { number: i + 1 }));
    const height = result?.f && Number((point[2] * result.f[i]).toFixed(9));
    write(facts, result?.f ? `α = ${numeral(result.alpha[i])}, y·f = ${numeral(height)}` : "");
    boxes.forEach((box, k) => {
      // An answer that arrives must not wipe out what is being typed.
      if (point === shown && box.matches(":focus")) return;
      const decimals = Math.max(0, Math.min(100, 2 - grain(board.position.view, k)));
      box.value = Number(point[k].toFixed(decimals));
    });
    shown = point;
  }
  return { element: html("div", { class: "svm-editor" }, editor, help), update };
}

function legend(board, { words }) {
  const entry = (shape, text) => html("span", {}, icon(shape), text);
  const solved = [
    entry(svg("path", { class: "svm-boundary", d: "M-11 0h22" }), "f = 0"),
    entry(svg("path", { class: "svm-margin", d: "M-11 0h22" }), "f = ±1"),
    entry(svg("circle", { class: "svm-ring", r: 8 }), words.ring),
    entry(svg("rect", { class: "svm-error", x: -6, y: -6, width: 12, height: 12 }), words.error),
  ];
  const proof = entry(star(10), words.shared);
  function update(result) {
    for (const part of solved) part.hidden = Boolean(result?.shared);
    proof.hidden = !result?.shared;
  }
  return { element: html("div", { class: "svm-legend" }, ...solved, proof), update };
}
