// Drawing a frame on a canvas: the cells, the lines between them, and the labels.

/** @param {Colour} colour */
const cssColour = (colour) => `rgb(${colour.join(" ")})`;

/**
 * @param {HTMLCanvasElement} canvas
 * @param {FrameLayout} layout
 * @param {Uint8Array<ArrayBuffer>} pixels
 */
function paintFrame(canvas, layout, pixels) {
  const { columns, offset, texel, background, isLight } = layout;
  const image = new ImageData(new Uint8ClampedArray(pixels.buffer), columns);
  const small = new OffscreenCanvas(image.width, image.height);
  small.getContext("2d")?.putImageData(image, 0, 0);
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));
  pen.imageSmoothingEnabled = false;
  pen.drawImage(small, offset[0], offset[1], image.width * texel, image.height * texel);

  if (texel >= (layout.hasGrid ? 4 : 5) * devicePixelRatio) {
    pen.fillStyle = layout.hasGrid ? "#8884" : cssColour(background);
    for (let x = offset[0]; x < canvas.width; x += texel) pen.fillRect(x, 0, 1, canvas.height);
    for (let y = offset[1]; y < canvas.height; y += texel) pen.fillRect(0, y, canvas.width, 1);
  }
  for (const { text, middle, size, degrees, opacity, colour } of layout.labels) {
    const lines = text.split("\n");
    pen.save();
    pen.translate(...middle);
    pen.rotate((degrees * Math.PI) / 180);
    Object.assign(pen, { font: `${size}px system-ui, sans-serif`, textAlign: "center", textBaseline: "middle" });
    Object.assign(pen, {
      globalAlpha: opacity,
      strokeStyle: cssColour(background),
      lineWidth: size / 6,
      lineJoin: "round",
    });
    pen.fillStyle = colour ? cssColour(colour) : isLight ? "#222" : "#eee";
    for (const [number, line] of lines.entries()) {
      const y = 1.2 * size * (number - (lines.length - 1) / 2);
      pen.strokeText(line, 0, y);
      pen.fillText(line, 0, y);
    }
    pen.restore();
  }
}
