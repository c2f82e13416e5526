// Which keys a widget takes, and when: one rule for the playground, sliders and the 3D scene.
//
// - While the focus is in a widget, plain keys are its own, used or not. To Jupyter, a stray M or X
//   would change or cut the cell.
// - Esc leaves the widget.
// - Undo and redo never get out of it, since they would edit the text that was typed last.
// - PageUp, PageDown, Shift+Enter and all else with Ctrl, Alt or ⌘ go to the page.
// - On a slide, using the pointer leaves the keys with the slides. Tab brings them to the widget.
/* exported shareKeys, runNextCell */

/** act(event) is offered each key that the widget may take, and returns whether it has used it. */
function shareKeys(widget, act = () => false) {
  const focus = (element) => element.focus({ preventScroll: true });
  let slidesHaveKeys = false;
  widget.tabIndex = -1;
  widget.style.outline = "none";
  widget.dataset.preventSwipe = "";

  function pointAt() {
    slidesHaveKeys = true;
    if (!widget.contains(document.activeElement)) focus(widget);
  }
  widget.addEventListener("pointerdown", pointAt, { capture: true });
  widget.addEventListener("keyup", ({ key }) => (slidesHaveKeys &&= key !== "Tab"));

  widget.addEventListener("keydown", (event) => {
    const { key, target } = event;
    const isCommand = event.ctrlKey || event.metaKey || event.altKey;
    const undoes = isCommand && /^[yz]$/i.test(key);
    const turnsPage = key === "PageUp" || key === "PageDown";
    if (widget.closest(".reveal") && !undoes && key !== "Tab") {
      const isTyping = target.matches("input[type=number]");
      if (turnsPage || (slidesHaveKeys && !isTyping)) {
        slidesHaveKeys = true;
        return focus(widget); // slides ignore the keys while a control has the focus
      }
    }
    if (turnsPage || (isCommand && !undoes)) return;

    if (act(event) || undoes) event.preventDefault();
    else if (key === "Enter" && event.shiftKey) return;
    event.stopPropagation();
    if (key !== "Escape") return;
    const cell = widget.closest(".jp-Cell");
    if (cell) focus(cell);
    else target.blur();
  });
}

/** Shift+Enter for a widget that later cells read. Running its own cell would start it afresh. */
function runNextCell(widget) {
  const own = widget.closest(".jp-Cell");
  if (!own) return false;
  let next = own.nextElementSibling;
  while (next && !next.matches(".jp-CodeCell")) next = next.nextElementSibling;
  const [cell, keys] = next
    ? [next, { key: "Enter", keyCode: 13, shiftKey: true }]
    : [own, { key: "ArrowDown", keyCode: 40 }];
  cell.focus({ preventScroll: true });
  cell.dispatchEvent(new KeyboardEvent("keydown", { ...keys, bubbles: true, cancelable: true }));
  return true;
}
