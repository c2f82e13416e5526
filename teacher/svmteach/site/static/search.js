/* global COURSE, MathJax, PASSAGES, Stemmer, stopwords */
// Finds the pages that hold every word, and puts first the lesson that teaches them.
// Chinese has no spaces, so a word is looked for anywhere; an English one at the start of a word.

const SUMMARY = 200; // characters

function patternOf(word) {
  if (!/^[a-z]/.test(word)) return word;
  const stem = new Stemmer().stemWord(word);
  let shared = stem.length;
  while (!word.startsWith(stem.slice(0, shared))) shared--; // "duality" has the stem "dualiti"
  return `(?<![a-z])${word.slice(0, shared)}[a-z]*`;
}

/**
 * A run of Chinese may be several words, or a question. Its words are the course's own terms that it
 * holds, which may overlap: 高斯核函数 asks for 高斯核 and 核函数. With none, the browser divides it.
 */
function wordsIn(run) {
  if (!/\p{Script=Han}/u.test(run)) return [run];
  const passages = PASSAGES.filter(({ lesson }) => lesson).flatMap((page) => page.passages);
  const known = new Set(passages.flatMap(({ terms }) => terms));
  const held = [...known].filter((term) => term.length > 1 && run.includes(term));
  const longest = held.filter(
    (term) => !held.some((other) => other !== term && other.includes(term)),
  );
  const isWritten = (word) => passages.some(({ parts }) => wordsOf(parts).includes(word));
  if (longest.length) return longest;
  if (isWritten(run)) return [run];
  const pieces = [...new Intl.Segmenter("zh", { granularity: "word" }).segment(run)];
  const written = pieces.map(({ segment }) => segment).filter((w) => w.length > 1 && isWritten(w));
  return written.length ? written : [run];
}

/** A passage's parts are words and formulas in turn. */
const wordsOf = (parts) => parts.filter((part, i) => i % 2 === 0).join(" ");

function rank(page, patterns, query) {
  const each = patterns.map((pattern) => new RegExp(pattern, "i"));
  const all = (text) => each.every((pattern) => pattern.test(text));
  const any = new RegExp(patterns.join("|"), "gi");
  const texts = page.passages.map(({ parts }) => wordsOf(parts));
  if (!all(texts.join(" "))) return null;
  const isAsked = (term) => !/[\p{L}\p{N}]/u.test(term.replace(any, ""));
  // A lesson defines a term by stressing it, or by a section of that name. Lesson 0 only previews.
  const asked = page.passages.map(({ terms, heading }, i) =>
    (heading ? [texts[i]] : terms).filter(isAsked),
  );
  const teaches = !page.name.startsWith("00_") && all(asked.flat().join(" "));
  const defined = teaches ? asked.findIndex((terms) => terms.length) : -1;
  const scores = texts.map((text, i) =>
    all(text) ? 2 + page.passages[i].heading : Number(text.search(any) >= 0),
  );
  let at = defined >= 0 ? defined : scores.indexOf(Math.max(...scores));
  if (page.passages[at].heading && page.passages[at + 1]) at++;
  // The first lesson to define the term wins, then a page with these very words, then the most uses.
  const weight = defined >= 0 ? Number.MAX_VALUE : texts.join(" ").match(any).length;
  const quotes = defined >= 0 || texts.some((text) => text.toLowerCase().includes(query));
  return { page, passage: page.passages[at], any, order: [page.lesson, quotes, weight] };
}

/** The stretch around the first match. No formula is cut. */
function summary({ parts }, any) {
  const pieces = parts.flatMap((part, i) => (i % 2 ? [{ tex: part }] : [...part]));
  const flat = pieces.map((piece) => (piece.length === 1 ? piece : "\ufffc")).join("");
  let from = Math.max(0, flat.search(any) - SUMMARY / 3) | 0;
  let to = from + SUMMARY;
  while (/\w\w/.test(flat.slice(from - 1, from + 1)) && from) from--;
  while (/\w\w/.test(flat.slice(to - 1, to + 1))) to++;
  const paragraph = document.createElement("p");
  const add = (tag, fields) => paragraph.append(Object.assign(document.createElement(tag), fields));
  const lengths = new Map([...flat.matchAll(any)].map((found) => [found.index, found[0].length]));
  if (from) paragraph.append("… ");
  for (let i = from; i < Math.min(to, flat.length); i += lengths.get(i) ?? 1) {
    if (lengths.has(i)) add("mark", { textContent: flat.slice(i, i + lengths.get(i)) });
    else if (typeof pieces[i] === "string") paragraph.append(pieces[i]);
    else add("span", { className: "math", textContent: `\\(${pieces[i].tex}\\)` });
  }
  if (to < flat.length) paragraph.append(" …");
  paragraph.className = "tex2jax_ignore";
  return paragraph;
}

addEventListener("DOMContentLoaded", async () => {
  const query = new URLSearchParams(location.search).get("q") ?? "";
  for (const field of document.querySelectorAll("input[name=q]")) field.value = query;
  const words = query.toLowerCase().match(/\p{Script=Han}+|(?:(?!\p{Script=Han})[\p{L}\p{N}_])+/gu);
  if (!words) return;
  const telling = words.filter((word) => !stopwords.has(word));
  const patterns = (telling.length ? telling : words).flatMap(wordsIn).map(patternOf);
  const found = PASSAGES.map((page) => rank(page, patterns, query.toLowerCase())).filter(Boolean);
  found.sort((a, b) => b.order.map((value, i) => value - a.order[i]).find(Boolean) ?? 0);

  const results = document.getElementById("search-results");
  if (!found.length) return results.append(COURSE.words.notFound);
  const list = Object.assign(document.createElement("ul"), { className: "search" });
  for (const { page, passage, any } of found) {
    const link = Object.assign(document.createElement("a"), { textContent: page.title });
    link.href = `${page.name}.html#${passage.anchor}`;
    list.appendChild(document.createElement("li")).append(link, summary(passage, any));
  }
  results.append(list);
  await MathJax.startup?.promise;
  MathJax.typesetPromise?.([list]);
});
