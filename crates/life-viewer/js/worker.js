// The one worker of all viewers on a page. `packaging/build-web` puts it into a function, behind the module's bindings.

/** @type {Map<number, wasm_bindgen.Viewer>} */
const viewers = new Map();
/** @type {Promise<unknown> | undefined} */
let started;

/** @param {Uint8Array<ArrayBuffer>} file */
function unpacked(file) {
  const stream = new Blob([file]).stream();
  return new Response(
    file[0] === 0x1f && file[1] === 0x8b ? stream.pipeThrough(new DecompressionStream("gzip")) : stream,
  );
}

/** @param {string} packed The module, gzipped and in base64. */
async function startModule(packed) {
  const bytes = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
  return wasm_bindgen({ module_or_path: await unpacked(bytes).arrayBuffer() });
}

/** @param {FrameRequest} request */
async function answer({ id, file, mayStart, actions, seconds, width, height, pixelRatio, isLight }) {
  if (file) viewers.set(id, new wasm_bindgen.Viewer(await unpacked(file).text(), mayStart));
  const viewer = viewers.get(id);
  if (!viewer) return;
  for (const [action, x, y] of actions) viewer.act(action, x, y);
  const status = JSON.parse(viewer.frame(seconds, width, height, pixelRatio, isLight));
  const pixels = viewer.pixels();
  postMessage({ id, status, pixels }, { transfer: [pixels.buffer] });
}

/** @param {MessageEvent<string | number | FrameRequest>} message The module, the id of a viewer to forget, or a request. */
onmessage = async ({ data }) => {
  if (typeof data === "string") return (started = startModule(data));
  try {
    await started;
    if (typeof data === "object") return await answer(data);
    viewers.get(data)?.free();
    viewers.delete(data);
  } catch (error) {
    if (typeof data === "object") postMessage({ id: data.id, error: Object(error).message });
  }
};
