// Requests and answers as JavaScript values, for either of the two WebAssembly modules.

let listener;
globalThis.reportProgress = (share, best) => listener?.(share, best);

// The module in the file `name`, compiled from bytes so that the host need not know the media type.
export async function compile(name) {
  const url = new URL(name, import.meta.url);
  const isInNode = url.protocol === "file:";
  const bytes = isInNode ? (await import("node:fs/promises")).readFile(url) : (await fetch(url)).arrayBuffer();
  return WebAssembly.compile(await bytes);
}

// `wasm` is a module's bindings. `module` gives it compiled, and is called at the first request.
export function connect(wasm, module) {
  let loading;
  const load = () => (loading ??= wasm.default({ module_or_path: module() }));
  return {
    async ask(request, { onProgress } = {}) {
      await load();
      listener = onProgress;
      return parse(wasm.ask(stringify(request)));
    },
    async file(request) {
      await load();
      listener = undefined;
      try {
        return wasm.file(stringify(request));
      } catch (thrown) {
        throw typeof thrown === "string" ? new Error(thrown) : thrown;
      }
    },
  };
}

const stringify = (request) => (typeof request === "string" ? request : JSON.stringify(request));

// A count of packings can pass 2^53. It then becomes a BigInt, where JSON.parse would round it.
function parse(json) {
  const marked = json.replace(/([{,]"\w+":)(\d{16,})/g, '$1{"digits":"$2"}');
  if (marked === json) return JSON.parse(json);
  const exact = (digits) => (Number.isSafeInteger(Number(digits)) ? Number(digits) : BigInt(digits));
  return JSON.parse(marked, (_, value) => (value?.digits ? exact(value.digits) : value));
}
