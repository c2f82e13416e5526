// The board on a page with no kernel, where SMO solves. Starts every fragment that page.py wrote.
/* global Board, fit, sample, toLink, fromLink */

const SLICE = 40; // ms of solving before the page gets a turn

function* resultOf(position) {
  const { points, view } = position;
  if (!points.length) return { status: "empty" };
  if (points.every((point) => point[2] === points[0][2])) return { status: "one_class" };
  const model = yield* fit(position);
  if (!model) return { status: "unconverged" };
  const f = points.map(model.f);
  // SMO only approaches w = 0, and the curves of what is left would be noise.
  const spread = Math.max(...f) - Math.min(...f);
  if (spread < 1e-4 * Math.min(1, position.C)) {
    const level = Number(f[0].toFixed(4));
    const field = sample(() => (level > 0 ? 0.5 : -0.5), view);
    return { status: "flat", alpha: model.alpha, f: f.map(() => level), margin: null, ...field };
  }
  const margin = 2 / Math.sqrt(model.normSquared);
  return { alpha: model.alpha, f, margin, ...sample(model.f, view) };
}

function start(host) {
  const setup = JSON.parse(host.dataset.svmPlayground);
  let [job, turn, saving] = [];

  function work() {
    const until = performance.now() + SLICE;
    let state;
    do state = job.steps.next();
    while (!state.done && performance.now() < until);
    if (state.done) board.answer(job.position, state.value);
    else turn = setTimeout(work);
  }

  function solve(position) {
    if (position === job?.position) return;
    job = { position, steps: resultOf(position) };
    clearTimeout(turn);
    turn = setTimeout(work);
  }

  const board = new Board(host, setup, (position, settled) => {
    solve(position);
    if (!setup.link || !settled) return;
    // Browsers limit how often the address may change.
    clearTimeout(saving);
    saving = setTimeout(() => history.replaceState(null, "", `#${toLink(position)}`), 100);
  });

  function follow() {
    const link = location.hash.slice(1);
    if (!link || document.getElementById(link)) return; // a place on the page, not a position
    const position = fromLink(link, setup);
    board.adopt(position ?? { ...setup.start }, null);
    board.tell(position ? "" : setup.words.broken);
    solve(board.position);
  }

  if (setup.link) {
    follow();
    addEventListener("hashchange", follow);
  }
  solve(board.position);
}

function startAll() {
  document.querySelectorAll("[data-svm-playground]").forEach(start);
}

if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", startAll);
else startAll();
