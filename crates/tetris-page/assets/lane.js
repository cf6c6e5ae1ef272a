// The two ways in which requests follow one another.
import { call } from "./call.js";

export const textOf = (bytes) => new TextDecoder().decode(bytes);

export const ask = async (route, request, options) => JSON.parse(textOf(await call(route, request, options)));

// Work of which only the newest counts: starting it stops what ran before.
export class Lane {
  #running = new AbortController();

  // Runs `work` with an `ask` that throws once the lane has moved on, so that nothing stale is shown.
  async run(work, onError) {
    this.stop();
    this.#running = new AbortController();
    const { signal } = this.#running;
    const askHere = async (route, request, onProgress) => {
      const answer = await ask(route, request, { signal, onProgress });
      signal.throwIfAborted();
      return answer;
    };
    try {
      await work(askHere, signal);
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
