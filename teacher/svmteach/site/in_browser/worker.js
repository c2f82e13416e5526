// Python, off the page's thread so that it can be stopped. The first message starts it. Each later
// one names a function of answers.py, and gets one reply: { result } or { failure }.

const PATIENCE = 30_000; // ms without a byte, after which the download counts as cut
const TYPES = { mjs: "text/javascript", wasm: "application/wasm" };

/** Pyodide's own loader shows no progress, and waits for ever if a file does not arrive. */
async function download(files) {
  const total = Object.values(files).reduce((sum, { size }) => sum + size, 0);
  const cut = new AbortController();
  let [received, timer] = [0];
  const heard = (bytes) => {
    postMessage({ progress: (received += bytes) / total });
    clearTimeout(timer);
    timer = setTimeout(() => cut.abort(), PATIENCE);
  };
  const one = async ([name, { file, size }]) => {
    const response = await fetch(file, { signal: cut.signal });
    const [reader, chunks] = [response.body.getReader(), []];
    for (let part; !(part = await reader.read()).done; heard(part.value.length)) {
      chunks.push(part.value);
    }
    const packed = new Blob(chunks);
    if (!response.ok || packed.size !== size) throw new Error(`${name} did not arrive whole`);
    const content = packed.stream().pipeThrough(new DecompressionStream("gzip"));
    const headers = { "Content-Type": TYPES[name.split(".").pop()] ?? "application/zip" };
    return [name, await new Response(content, { headers }).blob()];
  };
  heard(0);
  return Object.fromEntries(await Promise.all(Object.entries(files).map(one)));
}

async function start({ files, lock, language }) {
  const blobs = await download(files);
  self.fetch = async (address) => new Response(blobs[String(address).split("/").pop()]);
  const load = (name) => import(URL.createObjectURL(blobs[name]));
  const { loadPyodide } = await load("pyodide.mjs");
  const pyodide = await loadPyodide({
    indexURL: new URL(".", location).href,
    lockFileContents: lock,
    createPyodideModule: (await load("pyodide.asm.mjs")).default,
    stdin: () => null,
  });
  for (const name of ["numpy.zip", "course.zip"]) {
    const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
    pyodide.unpackArchive(await blobs[name].arrayBuffer(), "zip", { extractDir });
  }
  pyodide.pyimport("svmlib").set_language(language);
  return pyodide.pyimport("answers");
}

let answers;

onmessage = async ({ data }) => {
  try {
    if (answers) return postMessage({ result: JSON.parse(answers.reply(JSON.stringify(data))) });
    answers = await start(data);
    postMessage({ result: null });
  } catch (error) {
    postMessage({ failure: String(error) });
  }
};
