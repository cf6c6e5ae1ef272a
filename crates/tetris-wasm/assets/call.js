// Asks the module in a worker. This file is all that differs between a static site and `tetris page`.
import { compile } from "./engine.js";

// Work that is dropped this early is left to finish, since a new worker would cost more.
const GRACE_MS = 200;

const idleWorkers = [];
const compiled = compile("tetris_wasm_bg.wasm");

// The wrapped answer to `request`. `signal` stops the work.
export const call = (request, options) => send({ request }, options);

// The bytes of the file that `request` asks for.
export const callForFile = (request, options) => send({ request, wantsFile: true }, options);

async function send(message, { signal, onProgress } = {}) {
  const module = await compiled.catch(() => {
    throw new Error("The engine could not be loaded. Reload the page.");
  });
  signal?.throwIfAborted();
  const worker = idleWorkers.pop() ?? new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  return new Promise((resolve, reject) => {
    let ending;
    const abort = () => {
      reject(signal.reason);
      ending = setTimeout(() => worker.terminate(), GRACE_MS);
    };
    signal?.addEventListener("abort", abort);
    worker.onerror = () => reject(new Error("The engine could not be started. Reload the page."));
    worker.onmessage = ({ data: { progress, best, reply, error, crashed } }) => {
      if (progress !== undefined) return signal?.aborted || onProgress?.(progress, best);
      clearTimeout(ending);
      signal?.removeEventListener("abort", abort);
      if (crashed) worker.terminate();
      else release(worker);
      if (reply) resolve(reply);
      else reject(new Error(error));
    };
    worker.postMessage({ module, ...message });
  });
}

// A worker never gives memory back, so only a few are kept.
function release(worker) {
  if (idleWorkers.length < 3) idleWorkers.push(worker);
  else worker.terminate();
}
