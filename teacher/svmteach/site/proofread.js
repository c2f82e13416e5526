/* exported faultsOfSlide */

// Below this scale, a figure's labels cannot be read from the back of a room.
const SMALLEST = 0.72;

async function faultsOfSlide() {
  const slide = document.querySelector("section.present");
  await new Promise(requestAnimationFrame);
  await document.fonts.ready;
  const faults = new Set();
  const frame = slide.getBoundingClientRect();
  for (const part of slide.querySelectorAll(":scope > :not(aside), .body *")) {
    if (part.closest("mjx-assistive-mml, mjx-stretchy-h, mjx-stretchy-v, svg *")) continue;
    const box = part.getBoundingClientRect();
    if (!box.width) continue;
    if (box.bottom > frame.bottom - 10) faults.add("too tall");
    if (box.right > frame.right - 10 || box.left < frame.left + 10) faults.add("too wide");
  }
  const body = slide.querySelector(".body");
  if (body.scrollHeight > body.clientHeight + 12) faults.add("too tall");
  for (const image of slide.querySelectorAll("img")) {
    await image.decode();
    const { clientWidth, clientHeight, naturalWidth, naturalHeight } = image;
    const scale = Math.min(clientWidth / naturalWidth, clientHeight / naturalHeight);
    if (scale < SMALLEST) faults.add(`the figure is shrunk to ${Math.round(100 * scale)}%`);
  }
  if (slide.querySelector("mjx-merror")) faults.add("a formula has an error");
  if (/\$|\*\*/.test(body.innerText) && !body.querySelector("pre")) faults.add("raw $ or **");
  return [...faults];
}
