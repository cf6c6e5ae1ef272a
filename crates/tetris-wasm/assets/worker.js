// Answers the page's requests, one at a time, away from the thread that draws.
import init, { answer } from "./tetris_wasm.js";

let lastPercent;

globalThis.reportProgress = (share) => {
  const percent = Math.floor(share * 100);
  if (percent !== lastPercent) postMessage({ progress: share });
  lastPercent = percent;
};

onmessage = async ({ data: { module, route, request } }) => {
  try {
    await init({ module_or_path: module });
    const bytes = answer(route, request);
    postMessage({ bytes }, [bytes.buffer]);
  } catch (error) {
    // A refusal is a string. Anything else has left the module in an unknown state.
    postMessage({ error: String(error), crashed: typeof error !== "string" });
  }
};
