// Answers the page's requests, one at a time, away from the thread that draws.
import { connect } from "./engine.js";
import * as wasm from "./tetris_wasm.js";

let engine;

const onProgress = (progress, best) => postMessage({ progress, best });

onmessage = async ({ data: { module, wantsFile, request } }) => {
  engine ??= connect(wasm, () => module);
  try {
    postMessage({ reply: wantsFile ? await engine.file(request) : await engine.ask(request, { onProgress }) });
  } catch (error) {
    // A refusal is a plain Error. Anything else has left the module in an unknown state.
    postMessage({ error: error.message, crashed: error.constructor !== Error });
  }
};
