// The bar of a search that takes a while, and its Stop button.
import { byId } from "./dom.js";

// Quicker work shows no bar, which would only flicker.
const PATIENCE_MS = 250;
const NEARLY_ALL = 0.99;

// Shows `label` while `work` runs. That gets a function to tell the share that is done.
export async function withProgress(label, signal, work) {
  const bar = byId("working").querySelector("progress");
  const started = performance.now();
  let most = 0;
  let bestSoFar = "";
  // Work that goes on after its count has ended, or that counts anew, has no known share.
  const onProgress = (share, best) => {
    if (best !== undefined) bestSoFar = `, best so far ${(100 * best).toFixed(2)}%`;
    most = share < most ? 1 : share;
    if (most < NEARLY_ALL) bar.value = share;
    else bar.removeAttribute("value");
  };
  const timer = setInterval(() => {
    byId("working").classList.remove("idle");
    byId("task").textContent = `${label}, ${Math.round((performance.now() - started) / 1000)} s${bestSoFar}`;
  }, PATIENCE_MS);
  const finish = () => {
    clearInterval(timer);
    signal.removeEventListener("abort", finish);
    byId("working").classList.add("idle");
    bar.removeAttribute("value");
  };
  signal.addEventListener("abort", finish);
  try {
    return await work(onProgress);
  } finally {
    // After an abort the bar already belongs to the next search.
    if (!signal.aborted) finish();
  }
}
