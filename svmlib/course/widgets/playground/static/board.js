// The playground's state. Whoever solves hears of each new position through propose(position,
// settled), may skip any but the last, and replies through answer(position, result).
/* global html, write, fill, numeral, Picture, listenToPointer, listenToKeys */
/* global actions, readouts, settings, pointEditor, legend */
/* exported Board */

class Board {
  static FRESH = 200; // ms for which a curve may trail the pointer before it is faded
  static PATIENCE = 3000; // ms after which it is taken down

  constructor(host, setup, propose) {
    Object.assign(this, { setup, propose, start: setup.start, position: setup.start });
    Object.assign(this, { history: [], selected: null, adding: 1, gesture: null, notice: "" });
    this.answered = { position: this.position, result: null };
    this.outdatedAt = new WeakMap();

    const { words } = setup;
    this.picture = new Picture();
    this.surface = html(
      "div",
      {
        class: "svm-picture",
        tabindex: 0,
        role: "application",
        "aria-label": `${words.picture} ${words.keys}`,
      },
      this.picture.element,
    );
    this.message = html("p", { class: "svm-message", role: "status" });
    this.parts = [actions, readouts, settings, pointEditor, legend].map((make) =>
      make(this, setup),
    );
    const [tools, numbers, sliders, editor, key] = this.parts.map((part) => part.element);
    this.element = html(
      "div",
      { class: "svm-playground" },
      html(
        "div",
        { class: "svm-layout" },
        tools,
        html("div", { class: "svm-main" }, this.surface, key),
        html("div", { class: "svm-side" }, numbers, sliders, editor),
        html(
          "div",
          { class: "svm-foot" },
          this.message,
          html("p", { class: "svm-keys" }, words.keys),
        ),
        ...(setup.note ? [html("p", { class: "svm-note" }, setup.note)] : []),
      ),
    );
    host.replaceChildren(this.element);
    listenToPointer(this.surface, this.picture, this);
    listenToKeys(this.surface, this);
    this.sizes = new ResizeObserver(([{ contentRect }]) => {
      this.width = contentRect.width || this.width;
      requestAnimationFrame(() => this.draw());
    });
    this.sizes.observe(this.surface);
    this.width = this.surface.clientWidth || 540;
    this.draw();
  }

  close() {
    this.sizes.disconnect();
    clearTimeout(this.timer);
  }

  answer(position, result) {
    this.answered = { position, result };
    this.draw();
  }

  /** Take over a position that was made elsewhere. */
  adopt(position, result) {
    if (position.points.length !== this.position.points.length) this.selected = null;
    this.position = position;
    this.answer(position, result);
  }

  /** Change the position. All the edits of one gesture are undone together. */
  edit(change, gesture = null) {
    const next = { ...this.position, ...change };
    if (JSON.stringify(next) === JSON.stringify(this.position)) return this.tell("");
    if (!gesture || gesture !== this.gesture) this.history.push(this.position);
    this.go(next, gesture);
  }

  go(position, gesture) {
    this.outdatedAt.set(this.position, performance.now());
    Object.assign(this, { position, gesture });
    this.tell("");
    this.propose(position, !gesture);
  }

  /** End a gesture. */
  settle() {
    if (!this.gesture) return;
    this.gesture = null;
    this.propose(this.position, true);
  }

  undo() {
    const earlier = this.history.pop();
    if (!earlier) return;
    if (earlier.points.length !== this.position.points.length) this.selected = null;
    this.go({ ...earlier }, null);
  }

  replace(change) {
    this.selected = null;
    this.edit(change);
  }

  select(index) {
    this.selected = index;
    this.draw();
  }

  choose(sign) {
    this.adding = sign;
    this.draw();
  }

  add(place, sign) {
    const { points } = this.position;
    if (points.length >= this.setup.limit)
      return this.tell(fill(this.setup.words.full, this.setup));
    this.selected = points.length;
    this.edit({ points: [...points, [...place, sign]] });
  }

  remove() {
    this.replace({ points: this.position.points.filter((_, i) => i !== this.selected) });
  }

  changeSelected(change, gesture) {
    const points = this.position.points.map((old, i) => (i === this.selected ? change(old) : old));
    this.edit({ points }, gesture);
  }

  move(place, gesture) {
    this.changeSelected(([, , sign]) => [...place, sign], gesture);
  }

  relabel() {
    this.changeSelected(([x1, x2, sign]) => [x1, x2, -sign]);
  }

  /** Set coordinate k of the selected point to a typed value. */
  type(k, value) {
    const [low, high] = [this.position.view.low[k], this.position.view.high[k]];
    if (low <= value && value <= high) {
      this.changeSelected((point) => point.map((old, j) => (j === k ? value : old)));
    } else {
      this.tell(fill(this.setup.words.outside, { low: numeral(low, 6), high: numeral(high, 6) }));
    }
  }

  /** Say something until the next edit. */
  tell(notice) {
    this.notice = notice;
    this.draw();
  }

  /** "solved", or how far the result is behind: "following", "solving" or "waiting". */
  progress() {
    clearTimeout(this.timer);
    if (this.answered.position === this.position)
      return this.answered.result ? "solved" : "solving";
    const age = performance.now() - this.outdatedAt.get(this.answered.position);
    const next = [Board.FRESH, Board.PATIENCE].find((limit) => age < limit);
    if (!next) return "waiting";
    this.timer = setTimeout(() => this.draw(), next - age + 1);
    return next === Board.FRESH ? "following" : "solving";
  }

  draw() {
    const { points, view } = this.position;
    const { position: earlier, result: latest } = this.answered;
    const progress = (this.element.dataset.progress = this.progress());
    const fresh = progress === "solved" || progress === "following";
    const sameLabels = String(earlier.points.map((p) => p[2])) === String(points.map((p) => p[2]));
    const result = fresh && sameLabels && earlier.view === view ? latest : null;
    this.picture.frame(view, this.width);
    this.picture.drawField(progress !== "waiting" && earlier.view === view ? latest : null);
    this.picture.drawPoints(points, result, this.selected);
    const focused = this.element.querySelector(":focus");
    for (const part of this.parts) part.update(result);
    // A control that is hidden would drop the focus out of the board, and the next key with it.
    if (focused?.closest("[hidden]")) this.surface.focus({ preventScroll: true });

    const said = fresh ? this.verdict(earlier.points, latest) : this.setup.words[progress];
    write(this.message, [this.notice, said].filter(Boolean).join(" "));
  }

  /** What has to be said about a result, beyond its picture. */
  verdict(points, result) {
    const { words } = this.setup;
    const said = result?.status ? [fill(words[result.status], result)] : [];
    const [seen, pairs] = [new Map(), []];
    points.forEach(([x1, x2, sign], i) => {
      const place = `${x1} ${x2}`;
      if (!seen.has(place)) return seen.set(place, i);
      const j = seen.get(place);
      pairs.push({ first: j + 1, second: i + 1, clash: points[j][2] !== sign });
    });
    const pair = pairs.find(({ clash }) => clash) ?? pairs[0];
    if (pair) said.push(fill(pair.clash ? words.clash : words.twins, pair));
    return said.join(" ");
  }
}
