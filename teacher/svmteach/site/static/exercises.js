/* global COURSE, Desk, Editor, python, saved */
// Exercises that are answered in the page, and the marks of those that are solved.

const editors = new Map();
const recordOf = (number) => `exercise ${number}`;

/** Each code cell down to this exercise, as [its exercise's number or "", its code]. */
function cellsDownTo(box) {
  const cells = [...document.querySelectorAll(".cell_input pre, .exercise")];
  return cells
    .slice(0, cells.indexOf(box) + 1)
    .map((cell) => [cell.dataset.number ?? "", editors.get(cell)?.code ?? cell.textContent]);
}

function setUpExercise(box) {
  const [desk, place] = [new Desk(box), box.querySelector(".editor")];
  const [record, starter] = [recordOf(box.dataset.number), place.textContent];
  const [reset, undo] = [".reset", ".undo"].map((button) => box.querySelector(button));

  function showMark() {
    const { solved, cleared } = saved.get(record);
    undo.disabled = !cleared;
    const words = solved === editor.code ? COURSE.words.solved : COURSE.words.solvedBefore;
    box.querySelector(".solved").textContent = solved ? words : "";
  }

  async function check() {
    const cells = cellsDownTo(box);
    const result = await desk.ask("run", cells, JSON.parse(box.dataset.numbers));
    if (!result) return;
    const code = cells.at(-1)[1];
    if (result.status === "correct") saved.set(record, { solved: code });
    if (code === editor.code) desk.say(result.status, result.text);
    else desk.say("", COURSE.words.changed);
    showMark();
    markLessons();
  }

  place.replaceChildren();
  const editor = Editor.create(place, {
    code: saved.get(record).code ?? starter,
    label: box.ariaLabel,
    onRun: check,
    onChange() {
      saved.set(record, { code: editor.code === starter ? undefined : editor.code });
      if (Desk.working !== desk) desk.clear(); // the verdict was on another answer
      showMark();
      python.prepare();
    },
  });
  editors.set(box, editor);
  box.querySelector(".check").onclick = check;
  /** What it replaces is kept, also past a reload, so Undo can bring that back in its turn. */
  function replace(code) {
    if (code === editor.code) return;
    saved.set(record, { cleared: editor.code === starter ? undefined : editor.code });
    editor.code = code;
  }
  reset.onclick = () => replace(starter);
  undo.onclick = () => {
    replace(saved.get(record).cleared);
    if (undo.disabled) box.querySelector(".check").focus();
  };
  showMark();

  // The same exercise may be open in another tab, or have changed behind the Back button.
  for (const event of ["storage", "pageshow"]) {
    addEventListener(event, () => {
      const code = saved.get(record).code ?? starter;
      if (code !== editor.code && !(event === "storage" && document.hasFocus())) editor.code = code;
      showMark();
    });
  }
}

function markLessons() {
  for (const link of document.querySelectorAll(".bd-sidenav a, .lessons a")) {
    const page = decodeURIComponent(link.pathname).match(/\/(?:en|zh)\/([^/]+)\.html$/)?.[1];
    const numbers = COURSE.exercises[page] ?? [];
    const done = numbers.filter((number) => saved.get(recordOf(number)).solved).length;
    link.querySelector(".done")?.remove();
    if (!done) continue;
    const mark = link.appendChild(document.createElement("span"));
    mark.className = done === numbers.length ? "done all" : "done";
    mark.textContent = `${done === numbers.length ? "✓ " : ""}${done}/${numbers.length}`;
    mark.title = COURSE.words.done;
  }
}

addEventListener("DOMContentLoaded", () => {
  document.querySelectorAll(".exercise").forEach(setUpExercise);
  markLessons();
});
addEventListener("pageshow", markLessons);
addEventListener("storage", markLessons);
