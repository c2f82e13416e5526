/** A line may break beside a formula, but not between it and its punctuation. */
function keepPunctuation({ display, typesetRoot: formula }) {
  if (display || !formula?.parentElement || formula.closest(".unbroken")) return;
  const whole = formula.parentElement.matches("span.math") ? formula.parentElement : formula;
  const after = whole.nextSibling;
  const marks = after?.nodeType === Node.TEXT_NODE && after.data.match(/^[\p{Po}\p{Pe}\p{Pf}]+/u);
  if (!marks) return;
  after.splitText(marks[0].length);
  const span = Object.assign(document.createElement("span"), { className: "unbroken" });
  span.style.whiteSpace = "nowrap";
  whole.before(span);
  span.append(whole, after);
}

// MathJax reads this as it loads. Its menu can fetch from another host, so it is off.
window.MathJax = {
  tex: { packages: { "[-]": ["noundefined"] } }, // an unknown command is an error, and not red text
  chtml: { matchFontHeight: false, scale: 1.1 },
  options: {
    enableMenu: false,
    renderActions: { punctuation: [300, ({ math }) => [...math].forEach(keepPunctuation), ""] },
    ignoreHtmlClass: "tex2jax_ignore|output",
    processHtmlClass: "math",
  },
};
