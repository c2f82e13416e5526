/* global MathJax */

const SMALLEST = 0.7; // of a formula's size; below this its indices cannot be read

// A tap shows a figure at full size, to be panned. Another tap puts it away.
document.addEventListener("click", ({ target }) => {
  if (!target.matches("article img") || target.clientWidth >= target.naturalWidth) return;
  const dialog = document.body.appendChild(document.createElement("dialog"));
  dialog.className = "enlarged";
  dialog.append(Object.assign(new Image(), { src: target.src, alt: target.alt }));
  dialog.onclick = () => dialog.close();
  dialog.onclose = () => dialog.remove();
  dialog.showModal();
});

// A table that is too wide is set smaller. If that is not enough, each row becomes a card.
function fitTables() {
  for (const table of document.querySelectorAll("article table")) {
    const tooWide = () => table.offsetWidth > table.parentElement.clientWidth + 1;
    table.classList.remove("small", "cards");
    table.classList.toggle("small", tooWide());
    if (!tooWide()) continue;
    table.classList.replace("small", "cards");
    const headers = table.tHead?.rows[0].cells ?? [];
    for (const cell of table.querySelectorAll("tbody :is(td, th)")) {
      cell.dataset.header = headers[cell.cellIndex]?.textContent.trim() ?? "";
    }
  }
}

// A formula that is too wide is set smaller. If that is not enough, it scrolls.
function fitFormulas() {
  const formulas = [...document.querySelectorAll("article mjx-container[display]")];
  for (const { parentElement } of formulas) parentElement.style.fontSize = "";
  const shares = formulas.map(
    (formula) => (formula.parentElement.clientWidth - 2) / formula.firstChild.offsetWidth,
  );
  formulas.forEach(({ parentElement }, i) => {
    const tooWide = shares[i] < 1 && parentElement.scrollWidth > parentElement.clientWidth;
    if (tooWide) parentElement.style.fontSize = `${Math.max(SMALLEST, shares[i])}em`;
  });
}

function fit() {
  fitFormulas();
  fitTables();
}

addEventListener("resize", fit);
addEventListener("DOMContentLoaded", fitTables);
addEventListener("load", async () => {
  await MathJax.startup?.promise;
  await document.fonts.ready;
  fit();
});

// The playground and the practice page keep the reader's work after the "#" of their address.
// It goes along to the other language, and a jump within the page must not replace it.
const holdsWork = () => location.hash && !document.getElementById(location.hash.slice(1));

for (const event of ["pointerdown", "focusin", "click"]) {
  document.addEventListener(event, ({ target }) => {
    const shared = holdsWork() && document.querySelector(".practice, .shared");
    if (target.matches("nav.bar a[hreflang]")) target.hash = shared ? location.hash : "";
  });
}

document.addEventListener("click", (event) => {
  const link = event.target.closest('a[href^="#"]');
  if (!link || !document.querySelector(".practice, .shared")) return;
  event.preventDefault();
  const place = document.getElementById(link.hash.slice(1)) ?? document.body;
  place.tabIndex = -1;
  place.focus();
  place.scrollIntoView();
});
