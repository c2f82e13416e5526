// The 3D scene in a notebook, with the plotly.js that came with the Python package.
/* global showScene, hasWebGL */
/* exported render */

async function load(library) {
  // Where it finds RequireJS's `define`, as in Notebook 6, plotly would not set window.Plotly.
  const url = URL.createObjectURL(new Blob(["let define;", library], { type: "text/javascript" }));
  await import(url);
  URL.revokeObjectURL(url);
  return window.Plotly;
}

async function render({ model, el }) {
  if (!hasWebGL()) {
    const picture = Object.assign(new Image(), {
      src: model.get("still"),
      style: "max-width: 100%",
    });
    el.append(picture, document.createElement("br"), model.get("apology"));
    return;
  }
  const Plotly = window.Plotly ?? (await load(model.get("library")));
  return showScene(el, structuredClone(model.get("plot")), Plotly);
}
