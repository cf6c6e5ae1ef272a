// Asks the local server. This file is all that differs between `tetris page` and a static site.

// The wrapped answer to `request`. `signal` stops the work.
export async function call(request, { signal, onProgress } = {}) {
  const response = await post("api/ask", request, signal);
  return JSON.parse(await lastLine(response.body, onProgress).catch(() => lost(signal)));
}

// The bytes of the file that `request` asks for.
export async function callForFile(request, { signal } = {}) {
  const response = await post("api/file", request, signal);
  return new Uint8Array(await response.arrayBuffer().catch(() => lost(signal)));
}

async function post(route, request, signal) {
  const options = { signal, method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(request) };
  const response = await fetch(route, options).catch(() => lost(signal));
  if (response.status === 413) throw new Error("This is more than the page takes (256 KiB). Use the tetris command.");
  if (!response.ok) throw new Error(await response.text());
  return response;
}

function lost(signal) {
  signal?.throwIfAborted();
  throw new Error("The server does not answer. Is tetris page still running?");
}

// A search sends lines of progress, and then its answer.
async function lastLine(body, onProgress) {
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (;;) {
    const { value, done } = await reader.read();
    if (done) throw new Error("the answer is missing");
    const lines = (unfinished + value).split("\n");
    unfinished = lines.pop();
    for (const line of lines) {
      if (!line.startsWith('{"progress"')) return line;
      const { progress, best } = JSON.parse(line);
      onProgress?.(progress, best);
    }
  }
}
