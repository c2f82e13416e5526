// The 3D scene and its controls, for a notebook, a page or a slide. plots.py makes `plot`.
/* global shareKeys */
/* exported showScene, hasWebGL */

const SCENE_STYLE = `
.svm-scene { max-width: 1000px; margin: 0 auto; background: white; color: #1a1a1a; }
.svm-scene-controls {
  display: flex; flex-wrap: wrap; align-items: center; gap: 4px 6px;
  box-sizing: border-box; min-height: 40px; padding: 4px 10px; font: 15px system-ui, sans-serif;
}
.svm-scene-controls output { min-width: 5em; text-align: left; }
.svm-scene-controls input { flex: 1 1 200px; margin: 0 14px 0 0; accent-color: #0072b2; }
.svm-scene-controls div { display: flex; gap: 6px; margin: 0 auto; }
.svm-scene-controls button {
  height: 30px; padding: 0 10px; border: 1px solid #ccc; border-radius: 6px;
  background: white; color: inherit; font: inherit; cursor: pointer;
}
.svm-scene-controls :focus-visible { outline: 2px solid #e69f00; outline-offset: 1px; }`;

function hasWebGL() {
  const context = document.createElement("canvas").getContext("webgl");
  context?.getExtension("WEBGL_lose_context")?.loseContext(); // a browser has only a few
  return Boolean(context);
}

/** Fills the empty element `host`. Returns a function that frees the scene. */
async function showScene(host, { controls, ...plot }, Plotly) {
  const add = (parent, tag, properties) =>
    parent.appendChild(Object.assign(document.createElement(tag), properties));
  const scene = add(host, "div", { className: "svm-scene" });
  add(scene, "style", { textContent: SCENE_STYLE });
  const bar = add(scene, "div", { className: "svm-scene-controls" });
  const picture = add(scene, "div", { style: `height: ${plot.layout.height}px` });

  const levels = plot.frames.map(({ name }) => name);
  const reading = add(bar, "output");
  const slider = add(bar, "input", { type: "range", max: levels.length - 1, ariaLabel: "C" });
  function setLevel(index) {
    slider.value = index; // which keeps it between the ends
    slider.ariaValueText = levels[slider.value];
    reading.value = `C = ${levels[slider.value]}`;
  }
  function showLevel(index) {
    setLevel(index);
    const atOnce = { mode: "immediate", frame: { duration: 0 }, transition: { duration: 0 } };
    Plotly.animate(picture, [levels[slider.value]], atOnce).catch(() => {}); // a newer one took over
  }
  setLevel(controls.start);
  const buttons = add(bar, "div");
  for (const { name, changes } of controls.views) {
    const onclick = () => Plotly.relayout(picture, structuredClone(changes));
    add(buttons, "button", { type: "button", textContent: name, onclick });
  }

  await Plotly.newPlot(picture, plot);
  suitTheView(picture, Plotly);
  slider.addEventListener("input", () => showLevel(slider.value));
  shareKeys(scene, ({ key }) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (step) showLevel(slider.valueAsNumber + step);
    return Boolean(step);
  });
  picture.addEventListener("pointerdown", keepViewAfterDrag, { capture: true });
  const sizes = new ResizeObserver(() => picture.offsetWidth && Plotly.Plots.resize(picture));
  sizes.observe(picture);
  return () => {
    sizes.disconnect();
    Plotly.purge(picture);
  };
}

/**
 * Seen along z₃, the cone's far half lies behind the near one, and their colours would mix to brown.
 * Seen along an axis or a plane, their labels pile up. So these are left out of such views.
 */
function suitTheView(picture, Plotly) {
  const halves = ["upper-cone", "lower-cone"].map((part) =>
    picture.data.findIndex(({ meta }) => meta === part),
  );
  const { opacity } = picture.data[halves[0]];
  const names = [..."xyz"].map((axis) => picture.layout.scene[`${axis}axis`].title.text);
  let before = String([false, false, false]);
  picture.on("plotly_relayout", (change) => {
    const { x, y, z } = change["scene.camera"]?.eye ?? {};
    const rise = z / Math.hypot(x, y, z);
    const [above, below, level] = [rise > 0.9, rise < -0.9, Math.abs(rise) < 0.1];
    if (Number.isNaN(rise) || before === String([above, below, level])) return;
    before = String([above, below, level]);
    const layout = { "scene.camera": change["scene.camera"] };
    [level, level, above || below].forEach((hidden, k) => {
      layout[`scene.${"xyz"[k]}axis.showticklabels`] = !hidden;
      layout[`scene.${"xyz"[k]}axis.title.text`] = hidden ? "" : names[k];
    });
    Plotly.update(picture, { opacity: [opacity * !below, opacity * !above] }, layout, halves);
  });
}

/** plotly notes a new view only when a mouse is released on its canvas: not outside, nor a finger. */
function keepViewAfterDrag({ target }) {
  if (!target.matches("canvas")) return;
  const drag = new AbortController();
  function end({ clientX, clientY }) {
    drag.abort();
    target.dispatchEvent(new MouseEvent("mouseup", { clientX, clientY }));
  }
  for (const name of ["pointerup", "pointercancel"])
    addEventListener(name, end, { capture: true, signal: drag.signal });
}
