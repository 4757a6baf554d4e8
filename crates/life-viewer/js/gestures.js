// Dragging, pinching and the wheel. A plain wheel and a finger that moves up or down are left to scroll the page.

/**
 * @param {HTMLCanvasElement} canvas
 * @param {(...action: ViewerAction) => void} act
 */
function listenForGestures(canvas, act) {
  /** @type {Map<number, [number, number]>} The pixel of each pointer that is down. */
  const pointers = new Map();
  /** What has not yet made a whole step of zooming. */
  let zoom = 0;

  /** @type {(event: MouseEvent) => [number, number]} */
  const pixelOf = (event) => [
    Math.round(event.offsetX * devicePixelRatio),
    Math.round(event.offsetY * devicePixelRatio),
  ];
  /** @type {(steps: number, x: number, y: number) => void} */
  const zoomBy = (steps, x, y) => {
    for (zoom += steps; Math.abs(zoom) >= 1; zoom -= Math.sign(zoom)) act(zoom > 0 ? "zoom-in" : "zoom-out", x, y);
  };

  canvas.onpointerdown = (event) => {
    pointers.set(event.pointerId, pixelOf(event));
    canvas.setPointerCapture(event.pointerId);
  };
  canvas.onpointerup = canvas.onpointercancel = (event) => pointers.delete(event.pointerId);
  canvas.onpointermove = (event) => {
    const [from, to] = [pointers.get(event.pointerId), pixelOf(event)];
    if (!from) return;
    const other = [...pointers.values()].find((pixel) => pixel !== from);
    pointers.set(event.pointerId, to);
    act("pan", (from[0] - to[0]) / pointers.size, (from[1] - to[1]) / pointers.size);
    if (!other) return;
    const [before, after] = [from, to].map(([x, y]) => Math.max(Math.hypot(x - other[0], y - other[1]), 1));
    zoomBy(2 * Math.log2(after / before), (to[0] + other[0]) / 2, (to[1] + other[1]) / 2);
  };
  /** @param {WheelEvent} event A pinch on a trackpad also comes as the wheel with Ctrl. */
  const onWheel = (event) => {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    zoomBy(Math.max(-1, Math.min(1, -event.deltaY / 25)), ...pixelOf(event));
  };
  canvas.addEventListener("wheel", onWheel, { passive: false });
  // Two fingers are for the pattern, whichever way they move.
  canvas.addEventListener("touchmove", (event) => event.touches.length > 1 && event.preventDefault(), {
    passive: false,
  });
}
