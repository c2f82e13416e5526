// MathJax reads this as it loads. Its menu can fetch from another host, so it is off.
window.MathJax = {
  tex: { packages: { "[-]": ["noundefined"] } }, // an unknown command is an error, and not red text
  chtml: { matchFontHeight: false, scale: 1.1 },
  options: {
    enableMenu: false,
    ignoreHtmlClass: "tex2jax_ignore|output",
    processHtmlClass: "math",
  },
};
