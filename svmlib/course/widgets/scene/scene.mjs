// Shows the scene in a notebook, with the plotly.js that came with the Python package.

async function load(library) {
  const url = URL.createObjectURL(new Blob([library], { type: "text/javascript" }));
  await import(url);
  URL.revokeObjectURL(url);
  return window.Plotly;
}

// plotly's slider has no keys of its own.
function stepByKey(Plotly, plot, event) {
  const { steps, active } = plot.layout.sliders[0];
  const step = steps[active + { ArrowLeft: -1, ArrowRight: 1 }[event.key]];
  if (step) Plotly.animate(plot, ...step.args).catch(() => {}); // a newer step took over
}

async function render({ model, el }) {
  const Plotly = window.Plotly ?? (await load(model.get("library")));
  const plot = el.appendChild(document.createElement("div"));
  plot.style.maxWidth = "1000px";
  plot.tabIndex = 0;
  plot.addEventListener("keydown", (event) => stepByKey(Plotly, plot, event));
  await Plotly.newPlot(plot, structuredClone(model.get("plot")));
  const watcher = new ResizeObserver(() => plot.offsetWidth && Plotly.Plots.resize(plot));
  watcher.observe(plot);
  return () => {
    watcher.disconnect();
    Plotly.purge(plot); // a browser has only a few WebGL contexts
  };
}

export default { render };
