// Typesets the marked formulas and lays out the pages, one version at a time, so that a long file
// can be read at once. Printing waits for all of them.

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
  if (section.querySelector(".page")) paginate(section);
  waiting.delete(section);
}

function addPageAfter(page) {
  const next = page.cloneNode();
  next.append(page.firstChild.cloneNode(true), page.lastChild.cloneNode(true));
  page.after(next);
  return next;
}

function paginate(section) {
  const overflows = (page) => page.scrollHeight > page.clientHeight;
  for (let page = section.firstChild; page; page = page.nextSibling) {
    const items = [...page.querySelectorAll(".item")];
    const next = items.length > 1 && overflows(page) && addPageAfter(page);
    while (items.length > 1 && overflows(page)) next.firstChild.after(items.pop());
    if (overflows(page)) page.classList.add("long");
  }
  const pages = section.children;
  if (document.body.matches(".two-sided") && pages.length % 2) addPageAfter(section.lastChild);
  section.querySelectorAll("footer").forEach((footer, index) => {
    footer.textContent = footer.textContent
      .replace("{number}", index + 1)
      .replace("{count}", pages.length);
  });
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
