// The Tetris toolkit as an ES module, for a browser or Node. Keep it beside the files that it imports,
// tetris_toolkit_bg.wasm and package.json.
//
//   import { ask } from "./tetris.js";
//   const { status, results, notes, error } = await ask({ command: "count", moves: "I00,I04,O08" });
//
// The work runs on the caller's thread, so in a page a long search belongs in a worker.
import { compile, connect } from "./engine.js";
import * as wasm from "./tetris_toolkit.js";

const toolkit = connect(wasm, () => compile("tetris_toolkit_bg.wasm"));

// ask(request, { onProgress }) gives what `tetris ask --wrap` prints for the request.
// `onProgress` hears the share of a search that is done, and the best rate so far if it seeks one.
export const ask = toolkit.ask;

// file(request) gives the bytes that its command would write, such as a PNG. A refusal is thrown.
export const file = toolkit.file;
