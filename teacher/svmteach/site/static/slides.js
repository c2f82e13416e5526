/* global MathJax, Reveal, RevealNotes */

// Formulas are set first, so that the version for printing measures finished slides.
MathJax.startup = {
  async pageReady() {
    await MathJax.startup.defaultPageReady();
    await Reveal.initialize({
      width: 1280,
      height: 720,
      margin: 0,
      center: false,
      display: "flex",
      hash: true,
      slideNumber: "c/t",
      transition: "none",
      controls: matchMedia("(pointer: coarse)").matches,
      scrollActivationWidth: null,
      pdfMaxPagesPerSlide: 1,
      pdfSeparateFragments: false,
      plugins: [RevealNotes],
    });
  },
};
