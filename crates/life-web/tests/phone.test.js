// The site under a finger.

import assert from "node:assert/strict";
import { visit } from "./visit.js";

visit(
  "on a phone a tap draws, and a pinch zooms without drawing",
  { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true },
  async (enter, context) => {
    const visitor = await enter("#pattern=block");
    await visitor.sees("Block");
    const screen = await context.newCDPSession(visitor.page);
    const touch = async (...moments) => {
      for (const [at, places] of [...moments, []].entries()) {
        const type =
          places.length === 0
            ? "touchEnd"
            : places.length > (moments[at - 1]?.length ?? 0)
              ? "touchStart"
              : "touchMove";
        await screen.send("Input.dispatchTouchEvent", {
          type,
          touchPoints: places.map(([x, y], id) => ({ x, y, id })),
        });
        await visitor.frames();
      }
    };
    const cellPixels = async () => {
      await visitor.answer("Control+k", "Copy link");
      await visitor.frames();
      return Number(
        (await visitor.page.evaluate(() => navigator.clipboard.readText())).match(/view=[^,]*,[^,]*,(\d+)/)[1],
      );
    };
    const pencil = [130, 21];
    await touch([pencil]);
    await touch([[60, 200]]);
    await visitor.sees("population 5,");
    const before = await cellPixels();
    await touch(
      [[40, 300]],
      [
        [40, 300],
        [340, 300],
      ],
      [
        [100, 300],
        [280, 300],
      ],
      [
        [150, 300],
        [230, 300],
      ],
    );
    assert.ok((await cellPixels()) < before);
    await visitor.sees("population 5,");
  },
);

visit(
  "on a phone a swipe scrolls the library, and its stamp button picks a pattern up",
  { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true },
  async (enter, context) => {
    const visitor = await enter();
    const screen = await context.newCDPSession(visitor.page);
    const touch = async (...places) => {
      for (const [at, place] of [...places, null].entries()) {
        const type = at === 0 ? "touchStart" : place ? "touchMove" : "touchEnd";
        await screen.send("Input.dispatchTouchEvent", {
          type,
          touchPoints: place ? [{ x: place[0], y: place[1] }] : [],
        });
        await visitor.frames();
      }
    };
    const places = { library: [22, 21], spaceships: [80, 381], stampOfGlider: [232, 228] };
    await touch(places.library);
    await touch(places.spaceships);
    // The finger rests before it lifts, so that the list does not roll on.
    await touch(
      [100, 440],
      [120, 380],
      [200, 300],
      [320, 250],
      ...Array.from({ length: 6 }, (_, at) => [322 + at, 250]),
    );
    await touch(places.stampOfGlider);
    await touch([180, 350]);
    await visitor.sees("population 41,");
  },
);
