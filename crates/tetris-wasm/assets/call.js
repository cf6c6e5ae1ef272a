// Asks the module in a worker. This file is all that differs between a static site and `tetris page`.

// Work that is dropped this early is left to finish, since a new worker would cost more.
const GRACE_MS = 200;

const idleWorkers = [];
const beside = (name) => new URL(name, import.meta.url);

// Compiled from bytes, so that the host need not know the media type.
const compiled = fetch(beside("tetris_wasm_bg.wasm"))
  .then((response) => response.arrayBuffer())
  .then((bytes) => WebAssembly.compile(bytes));

// The bytes of the answer to `request`. `signal` stops the work.
export async function call(route, request, { signal, onProgress } = {}) {
  const module = await compiled.catch(() => {
    throw new Error("The engine could not be loaded. Reload the page.");
  });
  signal?.throwIfAborted();
  const worker = idleWorkers.pop() ?? new Worker(beside("worker.js"), { type: "module" });
  return new Promise((resolve, reject) => {
    let ending;
    const abort = () => {
      reject(signal.reason);
      ending = setTimeout(() => worker.terminate(), GRACE_MS);
    };
    signal?.addEventListener("abort", abort);
    worker.onerror = () => reject(new Error("The engine could not be started. Reload the page."));
    worker.onmessage = ({ data: { progress, bytes, error, crashed } }) => {
      if (progress !== undefined) return signal?.aborted || onProgress?.(progress);
      clearTimeout(ending);
      signal?.removeEventListener("abort", abort);
      if (crashed) worker.terminate();
      else release(worker);
      if (bytes) resolve(bytes);
      else reject(new Error(error));
    };
    worker.postMessage({ module, route, request: JSON.stringify(request ?? {}) });
  });
}

// A worker never gives memory back, so only a few are kept.
function release(worker) {
  if (idleWorkers.length < 3) idleWorkers.push(worker);
  else worker.terminate();
}
