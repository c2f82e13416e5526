// The mouse, a finger and the keyboard, turned into edits of the board.
/* global shareKeys, runNextCell */
/* exported listenToPointer, listenToKeys, grain */

/** The power of ten, about a pixel wide, to which a moved point is rounded along axis k. */
function grain(view, k) {
  return Math.floor(Math.log10((view.high[k] - view.low[k]) / 250));
}

/** The nearest place inside the view that has round coordinates. */
function snapped(view, place) {
  return [0, 1].map((k) => {
    const power = grain(view, k);
    const [low, wanted, high] = [view.low[k], place[k], view.high[k]].map((x) => x / 10 ** power);
    const steps = Math.max(Math.ceil(low), Math.min(Math.floor(high), Math.round(wanted)));
    return Number(`${steps}e${power}`);
  });
}

function listenToPointer(surface, picture, board) {
  let press = null;
  const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

  function pointNear(event, touch) {
    const place = picture.locate(event);
    const gaps = board.position.points.map((point) => distance(picture.toPixels(point), place));
    const least = Math.min(...gaps);
    return least <= (touch ? 24 : 13) ? gaps.lastIndexOf(least) : null;
  }

  // A finger on a point drags it. Anywhere else it scrolls the page, or taps a new point in.
  const holdPage = (event) => pointNear(event.touches[0], true) !== null && event.preventDefault();
  surface.addEventListener("touchstart", holdPage, { passive: false });

  surface.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary || event.button !== 0) return;
    const touch = event.pointerType !== "mouse";
    const index = pointNear(event, touch);
    press = { index, from: picture.locate(event), slack: touch ? 6 : 3, moved: false };
    surface.setPointerCapture(event.pointerId);
    if (index === null) return;
    press.centre = picture.toPixels(board.position.points[index]);
    board.select(index);
  });

  surface.addEventListener("pointermove", (event) => {
    if (!event.isPrimary) return;
    const held = press ? press.index : pointNear(event, false);
    surface.style.cursor = held === null ? "" : press ? "grabbing" : "grab";
    if (!press) return;
    const place = picture.locate(event);
    press.moved ||= distance(place, press.from) > press.slack;
    if (!press.moved || held === null || held !== board.selected) return;
    const centre = place.map((value, k) => press.centre[k] + value - press.from[k]);
    board.move(snapped(board.position.view, picture.toData(centre)), "drag");
  });

  surface.addEventListener("pointerup", (event) => {
    if (!event.isPrimary || !press) return;
    const { view } = board.position;
    const place = picture.toData(press.from);
    const inside = place.every((value, k) => view.low[k] <= value && value <= view.high[k]);
    if (press.index === null && !press.moved && inside) {
      board.add(snapped(view, place), event.shiftKey ? -board.adding : board.adding);
    }
  });

  surface.addEventListener("lostpointercapture", (event) => {
    if (!event.isPrimary || event.target !== surface) return;
    press = null;
    board.settle();
  });
}

function listenToKeys(surface, board) {
  const arrows = { arrowleft: [-1, 0], arrowright: [1, 0], arrowup: [0, 1], arrowdown: [0, -1] };

  function step(direction) {
    const count = board.position.points.length;
    const from = board.selected ?? (direction > 0 ? -1 : 0);
    if (count) board.select((from + direction + count) % count);
  }

  function shifted(place, steps) {
    const { view } = board.position;
    const moved = snapped(
      view,
      steps.map((count, k) => place[k] + count * 10 ** grain(view, k)),
    );
    return moved.map((value, k) => (steps[k] ? value : place[k]));
  }

  function nudge(direction, size) {
    if (board.selected === null) return step(1);
    const steps = direction.map((sign) => sign * size);
    board.move(shifted(board.position.points[board.selected], steps), "keys");
  }

  /** In the middle of the view, or beside it if that place is taken. */
  function add(sign) {
    const { view, points } = board.position;
    const middle = snapped(
      view,
      view.low.map((low, k) => (low + view.high[k]) / 2),
    );
    const places = Array.from({ length: 12 }, (_, k) => shifted(middle, [10 * k, 0]));
    const free = places.find(([x1, x2]) => !points.some((p) => p[0] === x1 && p[1] === x2));
    board.add(free ?? middle, sign);
  }

  shareKeys(board.element, ({ key: typed, shiftKey, ctrlKey, metaKey, altKey, target }) => {
    const key = typed.toLowerCase();
    if (key === "enter" && shiftKey) return runNextCell(board.element);
    const inPicture = {
      n: () => step(1),
      p: () => step(-1),
      a: () => add(shiftKey ? -board.adding : board.adding),
      l: () => board.relabel(),
      delete: () => board.remove(),
      backspace: () => board.remove(),
      escape: () => board.select(null),
    };
    let action = key in arrows ? () => nudge(arrows[key], shiftKey ? 1 : 10) : inPicture[key];
    if (target !== surface) action = null;
    if (ctrlKey || metaKey || altKey) action = key === "z" && !shiftKey ? () => board.undo() : null;
    action?.();
    return Boolean(action);
  });
  surface.addEventListener("keyup", (event) => event.key.startsWith("Arrow") && board.settle());
}
