/* global Desk, MathJax, saved */
// The practice page. Its address holds the problem: #kind, #kind-seed or #kind-seed-level.
// #claims-3 is lesson 3's own claims.

const ADDRESS = /^#((\w+)(?:-(\d{1,15})(?:-([12]))?)?)$/;

addEventListener("DOMContentLoaded", () => {
  const box = document.querySelector(".practice");
  const parts = [".kinds", ".levels", "form", ".question", ".refuting", ".working"];
  const [kinds, levels, form, question, refuting, working] = parts.map((part) =>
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

  function optionOf({ value, label, names }) {
    return Object.assign(new Option(label, value), { names });
  }

  /** A choice is kept as its value. Sites of version 0.2 kept its label, and the last problem only. */
  function restore(name) {
    const last = saved.get("practice");
    const kept = saved.get(`practice ${name}`).typed ?? (last.name === name ? last.typed : []);
    boxes().forEach((field, i) => {
      const option = [...(field.options ?? [])].find(({ names }) => names?.includes(kept[i]));
      field.value = option?.value ?? kept[i] ?? "";
    });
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
      if (options.length) field.append(new Option(), ...options.map(optionOf));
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

  async function pose(name, ...request) {
    const problem = await desk.ask("pose", ...request);
    if (!problem) return;
    if (name !== location.hash.slice(1)) return follow(); // the reader has gone on meanwhile
    posed = { name, request, parts: problem.parts };
    MathJax.typesetClear?.([question, working]);
    for (const part of [refuting, working]) part.replaceChildren();
    question.innerHTML = problem.statement;
    question.prepend(Object.assign(document.createElement("h2"), { textContent: problem.title }));
    question.append(...problem.parts.map(fieldsOf));
    restore(name);
    for (const button of box.querySelectorAll(".check, .show")) button.hidden = false;
    await typeset(question);
  }

  function follow() {
    const [, name, kind, seed, level = 1] = location.hash.match(ADDRESS) ?? [];
    const listed = kind === "claims" ? "concept" : kind;
    if (![...kinds.options].some((option) => option.value === listed)) return;
    [kinds.value, levels.value] = [listed, level];
    if (seed) pose(name, kind, Number(seed), Number(level));
  }

  // Each problem is a step in the browser's history, so Back returns to the one before.
  box.querySelector(".new").onclick = () => {
    if (Desk.working) return;
    const level = levels.value === "1" ? "" : `-${levels.value}`;
    location.hash = `${kinds.value}-${Math.floor(1e6 * Math.random())}${level}`;
  };
  box.querySelector(".show").onclick = async () => {
    const { status } = desk.verdict.dataset;
    const verdict = status && status !== "error" && desk.verdict.textContent;
    const html = await desk.ask("work_out", ...posed.request);
    if (!html) return;
    if (verdict) desk.say(status, verdict);
    working.innerHTML = html;
    await typeset(working);
  };
  form.oninput = () => {
    saved.set(`practice ${posed.name}`, { typed: typed() });
    if (Desk.working !== desk) desk.clear();
    refuting.replaceChildren();
  };
  form.onsubmit = async (event) => {
    event.preventDefault();
    const answers = Object.fromEntries(posed.parts.map((p, i) => [p.name, answerTo(p, i)]));
    const before = String(typed());
    const result = await desk.ask("judge", ...posed.request, answers);
    if (!result || before !== String(typed())) return;
    desk.say(result.status, result.text);
    refuting.innerHTML = result.pictures;
    await typeset(refuting);
  };
  addEventListener("hashchange", follow);
  follow();
});
