// Starts Python, gives up the right to read its files, and then serves one line of JSON at a time.
// The arguments are the address of Pyodide, the standard library and numpy.
/* global Deno */

const [address, library, numpy] = Deno.args;
const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];
const buffer = new Uint8Array(1 << 16);

/** The other side sends one line, and waits for the reply. */
function receive() {
  let line = "";
  while (!line.endsWith("\n")) {
    const size = Deno.stdin.readSync(buffer);
    if (size === null) Deno.exit();
    line += decoder.decode(buffer.subarray(0, size));
  }
  return line;
}

function send(line) {
  let rest = encoder.encode(line);
  while (rest.length) rest = rest.subarray(Deno.stdout.writeSync(rest));
}

const { loadPyodide } = await import(address);
const pyodide = await loadPyodide({
  stdLibURL: library,
  jsglobals: {},
  env: { PYTHONHASHSEED: "0" },
  stdin: () => null,
  stdout: () => {},
  stderr: () => {},
});
const packages = pyodide.runPython("import site; site.getsitepackages()[0]");
pyodide.unpackArchive(Deno.readFileSync(numpy), "zip", { extractDir: packages });
Deno.permissions.revokeSync({ name: "read" });
// These two need no permission, and keep what they are given on the disk.
delete globalThis.localStorage;
delete globalThis.caches;

const [files, main] = JSON.parse(receive());
for (const [name, text] of Object.entries(files)) {
  pyodide.FS.mkdirTree(`${packages}/${name}`.replace(/[^/]*$/, ""));
  pyodide.FS.writeFile(`${packages}/${name}`, text);
}
pyodide.pyimport(main).serve(send, receive);
