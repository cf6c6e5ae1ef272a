// Asks the local server. This file is all that differs between `tetris page` and a static site.

// The bytes of the answer to `request`. `signal` stops the work.
export async function call(route, request, { signal, onProgress } = {}) {
  const post = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(request) };
  const lost = () => {
    signal?.throwIfAborted();
    throw new Error("The server does not answer. Is tetris page still running?");
  };
  const response = await fetch(`api/${route}`, { signal, ...(request && post) }).catch(lost);
  if (response.status === 413) throw new Error("This is more than the page takes (256 KiB). Use the tetris command.");
  if (!response.ok) throw new Error(await response.text());
  if (!route.startsWith("study/")) return new Uint8Array(await response.arrayBuffer().catch(lost));

  const answer = await lastLine(response.body, onProgress).catch(lost);
  const { error } = JSON.parse(answer);
  if (error) throw new Error(error);
  return new TextEncoder().encode(answer);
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
      onProgress?.(JSON.parse(line).progress);
    }
  }
}
