// Sits beside a live figure in a notebook, and says so when the picture falls behind its sliders.
/* global shareKeys */
/* exported render */

const [FRESH, PATIENCE] = [1000, 3000]; // ms until the picture is faded, and until it says why

function watch(box, model) {
  let timers = [];
  function restart() {
    timers.forEach(clearTimeout);
    timers = [];
    box.dataset.progress = "drawn";
    compare();
  }
  function compare() {
    const readings = [...box.querySelectorAll(".widget-readout")];
    const isBehind = readings.some(({ textContent }, k) => textContent !== model.get("shown")[k]);
    if (isBehind === timers.length > 0) return;
    if (!isBehind) return restart();
    const after = (delay, progress) => setTimeout(() => (box.dataset.progress = progress), delay);
    timers = [after(FRESH, "drawing"), after(PATIENCE, "waiting")];
  }
  new MutationObserver(compare).observe(box, { subtree: true, childList: true });
  model.on("change:shown", restart);
  restart();
}

function render({ model, el }) {
  const message = Object.assign(document.createElement("p"), { className: "svm-live-message" });
  Object.assign(message, { role: "status", textContent: model.get("message") });
  el.append(message);
  // `el` is not in its box yet. It gets a size when it is.
  const arrival = new ResizeObserver(() => {
    const box = el.closest(".svm-live");
    if (!box) return;
    arrival.disconnect();
    shareKeys(box);
    watch(box, model);
  });
  arrival.observe(el);
}
