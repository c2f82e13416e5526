// The board in a notebook, where svmlib solves. Positions that pass while it is busy are skipped.
/* global Board */
/* exported render */

const QUICK = 150; // ms: while answers come this soon, a second question waits so Python never idles

function floats(base64) {
  const text = atob(base64);
  return new Float32Array(new Uint8Array(text.length).map((_, k) => text.charCodeAt(k)).buffer);
}

function render({ model, el }) {
  const name = Math.random(); // another view of the same widget asks questions too
  let [questions, count, room] = [[], 0, 1];
  const age = ({ time }) => performance.now() - time;
  const isAsked = (position) => position === questions.at(-1)?.position;

  function ask(position) {
    if (isAsked(position) || questions.length >= room) return;
    questions.push({ position, number: ++count, time: performance.now() });
    model.send({ position, ticket: [name, count] });
  }

  /** Once the picture stands still, Python draws it for the saved notebook. */
  function rest() {
    if (!board.gesture && board.answered.position === board.position) model.send({ at_rest: true });
  }

  const board = new Board(el, model.get("setup"), (position, settled) => {
    if (position === board.answered.position) return rest();
    // An interrupted kernel never replies, so old questions are given up.
    if (settled && questions.some((question) => age(question) > Board.PATIENCE)) questions = [];
    ask(position);
    // Where a gesture ends, Python must know at once: the next cell may be about to read it.
    if (settled && !isAsked(position)) model.send({ position });
  });

  function receive() {
    const { ticket, position, result: sent } = model.get("reply");
    const result = { ...sent, heights: sent.heights && floats(sent.heights) };
    if (ticket?.[0] !== name) return board.adopt(position, result);
    const question = questions.find(({ number }) => number === ticket[1]);
    if (!question) return;
    questions = questions.filter(({ number }) => number > question.number);
    room = age(question) < QUICK ? 2 : 1;
    if (question.position !== board.position) ask(board.position);
    board.answer(question.position, result);
    rest();
  }

  receive();
  model.on("change:reply", receive);
  return () => {
    model.off("change:reply", receive);
    board.close();
  };
}
