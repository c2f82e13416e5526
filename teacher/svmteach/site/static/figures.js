/* global Plotly, hasWebGL, shareKeys, showScene */
// Sliders and the 3D scene, on pages and on slides.

const CONTROLS = 40; // px, of the scene's slider and buttons

addEventListener("DOMContentLoaded", () => {
  for (const sliders of document.querySelectorAll(".sliders")) shareKeys(sliders);
});

document.addEventListener("input", ({ target }) => {
  if (!target.matches(".sliders input")) return;
  const reading = JSON.parse(target.dataset.readings)[target.value];
  target.nextElementSibling.value = target.ariaValueText = reading;
  const figure = target.closest("figure");
  const frame = [...figure.querySelectorAll("input")].map((input) => input.value).join("-");
  const image = figure.querySelector("img");
  // On a slow network the old picture fades, so that nobody reads it as the new one.
  image.classList.add("stale");
  image.onload = () => image.classList.remove("stale");
  image.src = new URL(`${frame}.webp`, image.src);
});

function loadScript(src) {
  const script = document.head.appendChild(document.createElement("script"));
  return new Promise((resolve, reject) => {
    Object.assign(script, { src, onload: () => resolve(script), onerror: reject });
  });
}

// The picture gives way only to a scene that works.
document.addEventListener("click", async ({ target: button }) => {
  if (!button.matches("button[data-scene]")) return;
  const figure = button.closest("figure");
  const status = figure.querySelector("[role=status]");
  status.textContent = hasWebGL() ? "" : button.dataset.noWebgl;
  if (status.textContent || button.ariaDisabled) return;
  button.ariaDisabled = "true"; // `disabled` would drop the focus
  const [still, hadKeys] = [[...figure.children], button.matches(":focus-visible")];
  try {
    const library = window.Plotly ?? loadScript(button.dataset.library);
    const [{ plots }] = await Promise.all([loadScript(button.dataset.scene), library]);
    const scene = document.createElement("div");
    Object.assign(scene, { className: "scene", role: "group" });
    scene.ariaLabel = figure.querySelector("img").alt;
    figure.replaceChildren(scene);
    const plot = figure.clientWidth < 640 ? plots.stacked : plots.wide;
    if (figure.closest(".reveal")) plot.layout.height = figure.clientHeight - CONTROLS;
    await showScene(scene, plot, Plotly);
    if (hadKeys) scene.querySelector("input, button").focus();
  } catch {
    if (!button.isConnected) figure.replaceChildren(...still);
    status.textContent = button.dataset.cut;
  } finally {
    button.ariaDisabled = null;
  }
});
