// Answers the page's requests, one at a time, away from the thread that draws.
import { ask, file, load } from "./tetris.js";

let lastPercent;

function onProgress(share) {
  const percent = Math.floor(share * 100);
  if (percent !== lastPercent) postMessage({ progress: share });
  lastPercent = percent;
}

onmessage = async ({ data: { module, wantsFile, request } }) => {
  try {
    await load(module);
    postMessage({ reply: wantsFile ? await file(request) : await ask(request, { onProgress }) });
  } catch (error) {
    // A refusal is a plain Error. Anything else has left the module in an unknown state.
    postMessage({ error: error.message, crashed: error.constructor !== Error });
  }
};
