// The two ways in which requests follow one another.
import { call } from "./call.js";

export const editorRequest = (task, keys) => ({ command: "editor", task, ...keys });

// The one result of a step of editing. A refusal is thrown.
export async function edit(task, keys, options) {
  const { status, results, error } = await call(editorRequest(task, keys), options);
  if (status !== "done") throw new Error(error ?? results[0].reason);
  return results[0];
}

// Work of which only the newest counts: starting it stops what ran before.
export class Lane {
  #running = new AbortController();

  // Runs `work` with calls that throw once the lane has moved on, so that nothing stale is shown.
  async run(work, onError) {
    this.stop();
    this.#running = new AbortController();
    const { signal } = this.#running;
    const unlessStale = async (answering) => {
      const answer = await answering;
      signal.throwIfAborted();
      return answer;
    };
    try {
      await work({
        signal,
        ask: (request, onProgress) => unlessStale(call(request, { signal, onProgress })),
        edit: (task, keys) => unlessStale(edit(task, keys, { signal })),
      });
    } catch (error) {
      if (!signal.aborted) onError(error);
    }
  }

  stop() {
    this.#running.abort();
  }
}

let lastEdit = Promise.resolve();

// Edits run in order, each on the text that the one before has left, so that no quick click is lost.
export function queueEdit(edit, onError) {
  lastEdit = lastEdit.then(edit).catch(onError);
}
