/* global Desk, MathJax, saved */
// The practice page. Its address holds the problem: #kind, or #kind-seed.

addEventListener("DOMContentLoaded", () => {
  const box = document.querySelector(".practice");
  const [kinds, form, question, working] = ["select", "form", ".question", ".working"].map((part) =>
    box.querySelector(part),
  );
  const desk = new Desk(box);
  let posed = null;

  const boxes = (parent = question) => [...parent.querySelectorAll("input, select")];
  const typed = () => boxes().map((field) => field.value);

  async function typeset(part) {
    await MathJax.startup.promise;
    await MathJax.typesetPromise([part]);
    dispatchEvent(new Event("resize")); // fits its formulas and tables
  }

  function fieldsOf({ prompt, shape, options }, index) {
    const group = document.createElement("fieldset");
    group.appendChild(document.createElement("legend")).innerHTML = prompt;
    const letter = `(${String.fromCharCode(97 + index)})`;
    group.querySelector("p").prepend(`${letter} `);
    const grid = group.appendChild(document.createElement("div"));
    grid.className = "entries";
    grid.style.setProperty("--columns", shape.at(-1) ?? 1);
    const count = shape.reduce((product, size) => product * size, 1);
    for (let entry = 1; entry <= count; entry++) {
      const field = document.createElement(options.length ? "select" : "input");
      const numbered = options.length && count > 1 ? `${entry}. ` : "";
      grid.appendChild(document.createElement("label")).append(numbered, field);
      if (options.length) field.append(...["", ...options].map((label) => new Option(label)));
      Object.assign(field, { autocomplete: "off", autocapitalize: "off", spellcheck: false });
      field.ariaLabel = count > 1 ? `${letter} ${entry}/${count}` : letter;
    }
    return group;
  }

  function answerTo({ shape }, index) {
    const values = boxes(question.querySelectorAll("fieldset")[index]).map((field) => field.value);
    if (!shape.length || !values.join("").trim()) return values[0].trim();
    if (shape.length === 1) return values;
    return Array.from({ length: shape[0] }, () => values.splice(0, shape[1]));
  }

  async function pose(kind, seed) {
    const problem = await desk.ask("pose", kind, seed);
    if (!problem) return;
    posed = { kind, seed, parts: problem.parts, name: `${kind}-${seed}` };
    history.replaceState(null, "", `#${posed.name}`);
    MathJax.typesetClear?.([question, working]);
    working.replaceChildren();
    question.innerHTML = problem.statement;
    question.prepend(Object.assign(document.createElement("h2"), { textContent: problem.title }));
    question.append(...problem.parts.map(fieldsOf));
    const last = saved.get("practice");
    if (last.name === posed.name) boxes().forEach((field, i) => (field.value = last.typed[i]));
    for (const button of box.querySelectorAll(".check, .show")) button.hidden = false;
    await typeset(question);
  }

  function follow() {
    const [, kind, seed] = location.hash.match(/^#(\w+)(?:-(\d{1,15}))?$/) ?? [];
    if (![...kinds.options].some((option) => option.value === kind)) return;
    kinds.value = kind;
    if (seed) pose(kind, Number(seed));
  }

  box.querySelector(".new").onclick = () => pose(kinds.value, Math.floor(1e6 * Math.random()));
  box.querySelector(".show").onclick = async () => {
    const { status } = desk.verdict.dataset;
    const verdict = status && status !== "error" && desk.verdict.textContent;
    const html = await desk.ask("work_out", posed.kind, posed.seed);
    if (!html) return;
    if (verdict) desk.say(status, verdict);
    working.innerHTML = html;
    await typeset(working);
  };
  form.oninput = () => {
    saved.set("practice", { name: posed.name, typed: typed() });
    if (Desk.working !== desk) desk.clear();
  };
  form.onsubmit = async (event) => {
    event.preventDefault();
    const answers = Object.fromEntries(posed.parts.map((p, i) => [p.name, answerTo(p, i)]));
    const before = String(typed());
    const result = await desk.ask("judge", posed.kind, posed.seed, answers);
    if (result && before === String(typed())) desk.say(result.status, result.text);
  };
  addEventListener("hashchange", follow);
  follow();
});
