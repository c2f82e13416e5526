/* global COURSE */
/* exported Desk, saved, python */
// What exercises and practice share: the reader's saved work, and the way to Python.

const TOP = new URL("..", document.currentScript.src);

/** A browser that refuses storage still does the exercises, and forgets them with the page. */
const storage = (() => {
  try {
    return localStorage;
  } catch {
    const kept = new Map();
    return { getItem: (key) => kept.get(key) ?? null, setItem: (key, text) => kept.set(key, text) };
  }
})();

/** Both languages share it, and two courses on one host do not. */
const saved = {
  key: (name) => `svm ${TOP.pathname} ${name}`,
  get: (name) => JSON.parse(storage.getItem(saved.key(name))) ?? {},
  set(name, fields) {
    storage.setItem(saved.key(name), JSON.stringify({ ...saved.get(name), ...fields }));
  },
};

const python = {
  worker: null,
  started: null,
  waiting: null, // the one message that has no reply yet
  onProgress() {},

  start() {
    if (this.worker) return this.started;
    this.worker = new Worker(new URL("assets/python/worker.js", TOP), { type: "module" });
    let trouble = COURSE.words.cut;
    this.worker.onerror = () => this.stop(trouble);
    this.worker.onmessage = ({ data }) => {
      if ("result" in data) return this.waiting.resolve(data.result);
      if ("failure" in data) return this.stop(`${trouble}\n${data.failure}`);
      if (data.progress === 1) trouble = COURSE.words.crashed;
      this.onProgress(data.progress);
    };
    this.started = this.send({ ...COURSE.python, language: COURSE.language });
    this.started.then(
      () => saved.set("python", { fetched: true }),
      () => {}, // whoever waits for it reports it
    );
    return this.started;
  },

  /** Once the browser holds the files, start while the reader is still typing. */
  prepare() {
    if (saved.get("python").fetched && location.protocol !== "file:") this.start();
  },

  send(message) {
    this.worker.postMessage(message);
    return new Promise((resolve, reject) => (this.waiting = { resolve, reject }));
  },

  stop(reason) {
    this.worker?.terminate();
    this.worker = null;
    this.waiting?.reject(new Error(reason));
  },
};

/** The buttons, the progress bar and the verdict under an answer. */
class Desk {
  static working = null; // Python does one thing at a time

  constructor(box) {
    this.box = box;
    this.bar = box.querySelector("progress");
    this.verdict = box.querySelector(".verdict");
    this.stop = box.querySelector(".stop");
    this.stop.onclick = () => python.stop(COURSE.words.stopped);
    this.clear();
  }

  say(status, text) {
    this.verdict.dataset.status = status;
    this.verdict.textContent = text;
  }

  clear() {
    this.say("", location.protocol === "file:" ? COURSE.words.fromDisk : "");
  }

  /** What a function of answers.py returns. If it does not, says why and returns nothing. */
  async ask(name, ...parameters) {
    if (location.protocol === "file:") return this.say("error", COURSE.words.fromDisk);
    if (Desk.working === this) return;
    if (Desk.working) return this.say("", COURSE.words.busy);
    this.setBusy(true);
    python.onProgress = (share) => {
      Object.assign(this.bar, { hidden: false, value: share });
      if (share === 1) this.bar.removeAttribute("value");
      const words = share < 1 ? COURSE.words.fetching : COURSE.words.starting;
      if (this.verdict.textContent !== words) this.say("", words);
    };
    try {
      this.say("", COURSE.words.starting);
      await python.start();
      this.bar.hidden = true;
      this.say("", COURSE.words.running);
      const result = await python.send([name, parameters]);
      this.clear();
      return result;
    } catch (error) {
      this.say("error", error.message);
    } finally {
      python.onProgress = () => {};
      this.setBusy(false);
    }
  }

  setBusy(busy) {
    Desk.working = busy ? this : null;
    this.box.dataset.busy = busy;
    if (document.activeElement === this.stop) this.box.querySelector(".check").focus();
    this.stop.disabled = !busy; // not hidden, or another button would slide under a second tap
    this.bar.hidden = true;
  }
}
