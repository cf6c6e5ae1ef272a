// The Tetris toolkit as an ES module, for a browser or Node. It needs the two tetris_wasm files beside it.
//
//   import { ask } from "./tetris.js";
//   const { status, results, notes, error } = await ask({ command: "count", moves: "I00,I04,O08" });
//
// The work runs on the caller's thread, so in a page a long search belongs in a worker.
import init, * as wasm from "./tetris_wasm.js";

let loading;
let listener;
globalThis.reportProgress = (share) => listener?.(share);

// The module, compiled from bytes so that the host need not know the media type.
export async function compile() {
  const url = new URL("tetris_wasm_bg.wasm", import.meta.url);
  const isInNode = url.protocol === "file:";
  const bytes = isInNode ? (await import("node:fs/promises")).readFile(url) : (await fetch(url)).arrayBuffer();
  return WebAssembly.compile(await bytes);
}

// The first request does this by itself. A worker can be handed a module that is already compiled.
export function load(module) {
  loading ??= init({ module_or_path: module ?? compile() });
  return loading;
}

// What `tetris ask --wrap` prints for the request. `onProgress` hears the share of a search that is done.
export async function ask(request, { onProgress } = {}) {
  await load();
  listener = onProgress;
  return parse(wasm.ask(stringify(request)));
}

// The bytes that the request's command would write, such as a PNG. A refusal is thrown.
export async function file(request) {
  await load();
  listener = undefined;
  try {
    return wasm.file(stringify(request));
  } catch (thrown) {
    throw typeof thrown === "string" ? new Error(thrown) : thrown;
  }
}

const stringify = (request) => (typeof request === "string" ? request : JSON.stringify(request));

// A count of packings can pass 2^53. It then becomes a BigInt, where JSON.parse would round it.
function parse(json) {
  const marked = json.replace(/([{,]"\w+":)(\d{16,})/g, '$1{"digits":"$2"}');
  if (marked === json) return JSON.parse(json);
  const exact = (digits) => (Number.isSafeInteger(Number(digits)) ? Number(digits) : BigInt(digits));
  return JSON.parse(marked, (_, value) => (value?.digits ? exact(value.digits) : value));
}
