// A worker of the page. Its first message is the compiled module, and the others are frames.

import init, { serve, takeTurns } from "./life.js";

/** @param {Uint8Array<ArrayBuffer>} frame */
const postFrame = (frame) => postMessage(frame, { transfer: [frame.buffer] });
Object.assign(globalThis, { postFrame });

// The page's messages come in between the turns.
const { port1: turnPort, port2: turnBell } = new MessageChannel();
let isTurnDue = false;
let timer = 0;

function scheduleTurn() {
  if (!isTurnDue) turnBell.postMessage(null);
  isTurnDue = true;
}

turnPort.onmessage = () => {
  clearTimeout(timer);
  isTurnDue = false;
  const rest = takeTurns();
  if (rest === 0) scheduleTurn();
  else if (rest) timer = setTimeout(scheduleTurn, rest);
};

onmessage = async ({ data: module }) => {
  /** @type {Uint8Array[]} */
  const early = [];
  onmessage = ({ data }) => early.push(data);
  await init({ module_or_path: module });
  onmessage = ({ data }) => {
    serve(data);
    scheduleTurn();
  };
  early.forEach(serve);
  scheduleTurn();
};

// Only an error event reaches the page.
onunhandledrejection = ({ reason }) => reportError(reason);
