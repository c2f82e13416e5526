// Typesets the marked formulas, one version at a time, so that a long file can be read at once.
// Printing waits for all of them.

const waiting = new Set(document.querySelectorAll("section"));
const typeset = new Map(); // most formulas come again in every version

function finish(section) {
  for (const span of section.querySelectorAll(".tex")) {
    const display = span.classList.contains("display");
    const name = `${display} ${span.textContent}`;
    if (!typeset.has(name)) {
      typeset.set(name, window.MathJax.tex2svg(span.textContent, { display }));
    }
    span.replaceWith(typeset.get(name).cloneNode(true));
  }
  waiting.delete(section);
}

function finishNext() {
  const sections = [...waiting];
  if (!sections.length) return;
  finish(sections.find((section) => section.getBoundingClientRect().bottom > 0) ?? sections[0]);
  setTimeout(finishNext);
}

window.MathJax = {
  svg: { fontCache: "none" },
  options: { enableMenu: false, enableAssistiveMml: false },
  startup: {
    typeset: false,
    pageReady() {
      document.head.append(window.MathJax.svgStylesheet());
      window.addEventListener("beforeprint", () => waiting.forEach(finish));
      setTimeout(finishNext);
    },
  },
};
