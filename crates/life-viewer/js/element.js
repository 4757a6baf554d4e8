// The element <life-viewer>. Its pattern is the file at `src`, or else its text.

/** Each action with its name, its key, and the outline of its icon if it has a button. */
const CONTROLS = [
  ["reset", "Back to the start", "Home", "M6 5v14M19 5l-9 7 9 7z"],
  ["back", "Back", "Backspace", "M15 6l-6 6 6 6"],
  ["play", "Play", "Enter", "M7 4l13 8-13 8z"],
  ["step", "Step", " ", "M9 6l6 6-6 6"],
  ["slower", "Slower", "-", "M11 7l-7 5 7 5zM20 7l-7 5 7 5z"],
  ["faster", "Faster", "+", "M4 7l7 5-7 5zM13 7l7 5-7 5z"],
  ["zoom-out", "Zoom out", "[", "M4 11a7 7 0 1 0 14 0a7 7 0 1 0-14 0M16 16l5 5M8 11h6"],
  ["zoom-in", "Zoom in", "]", "M4 11a7 7 0 1 0 14 0a7 7 0 1 0-14 0M16 16l5 5M8 11h6M11 8v6"],
  ["fit", "Fit", "f", "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5"],
  ["place", "Next point of interest", "j", "M12 21l-6-9a7 7 0 1 1 12 0zM12 8v1"],
];
/** What some keys type under the US layout. They stand in where a layout, such as the Russian one, has other letters. */
const US_KEYS = new Map(Object.entries({ BracketLeft: "[", BracketRight: "]", KeyF: "f", KeyJ: "j" }));
const PAUSE_ICON = "M8 5v14M16 5v14";
const ARROWS = new Map(Object.entries({ ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }));
/** The longest that the site takes. */
const MAX_LINK_LENGTH = 500_000;

/** The site that this script is a part of. There is none for a script inside the page. */
const SCRIPT_ADDRESS = document.currentScript?.getAttribute("src");
const SITE = SCRIPT_ADDRESS && new URL("../", new URL(SCRIPT_ADDRESS, document.baseURI)).href;
const PREFERS_LIGHT = matchMedia("(prefers-color-scheme: light)");

/** @type {Map<number, LifeViewer>} The viewers that the worker knows. */
const opened = new Map();
let lastId = 0;
/** @type {Worker | undefined} */
let sharedWorker;

function engine() {
  if (sharedWorker) return sharedWorker;
  sharedWorker = new Worker(URL.createObjectURL(new Blob([`(${runWorker})()`], { type: "text/javascript" })));
  sharedWorker.postMessage(PACKED_MODULE);
  sharedWorker.onmessage = ({ data }) => opened.get(data.id)?.show(data);
  sharedWorker.onerror = () =>
    opened.forEach((viewer, id) => viewer.show({ id, error: "the page does not allow its worker" }));
  return sharedWorker;
}

/** @param {Uint8Array<ArrayBuffer>} file */
async function linkTo(file) {
  const isGzipped = file[0] === 0x1f && file[1] === 0x8b;
  const stream = new Blob([file]).stream();
  const packed = new Uint8Array(
    await new Response(isGzipped ? stream : stream.pipeThrough(new CompressionStream("gzip"))).arrayBuffer(),
  );
  if (!SITE || packed.length > 0.74 * MAX_LINK_LENGTH) return undefined;
  const base64 = btoa(Array.from(packed, (byte) => String.fromCharCode(byte)).join(""));
  return `${SITE}#v=1&cells=${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/**
 * A new element at the end of another.
 * @template {keyof HTMLElementTagNameMap} Name
 * @param {ParentNode} parent
 * @param {Name} name
 * @param {Partial<HTMLElementTagNameMap[Name]>} properties
 */
function addTo(parent, name, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(name), properties));
}

class LifeViewer extends HTMLElement {
  static observedAttributes = ["src"];

  #root = this.attachShadow({ mode: "open" });
  #view = addTo(this.#root, "div", { className: "view" });
  #canvas = addTo(this.#view, "canvas", {
    tabIndex: 0,
    role: "application",
    ariaLabel: "A cellular automaton. Enter plays it",
  });
  #caption = addTo(this.#view, "p", { className: "caption", ariaLive: "polite" });
  #bar = addTo(this.#root, "div", { className: "bar" });
  #buttons = new Map(CONTROLS.map(([action, name, key, icon]) => [action, this.#addButton(action, name, key, icon)]));
  #footer = addTo(this.#root, "div", { className: "footer" });
  #figures = addTo(this.#footer, "span", { className: "figures" });
  #link = addTo(this.#footer, "a", { textContent: "Open in life", target: "_blank", hidden: true });

  /** 0 until the pattern is asked for. */
  #id = 0;
  /** @type {ViewerAction[]} */
  #actions = [];
  #isInSight = false;
  #needsFrame = true;
  #awaitsFrame = false;
  /** When the last frame was asked for, if the pattern was playing then. */
  #playedAt = NaN;
  /** @type {[number, number]} */
  #size = [0, 0];

  constructor() {
    super();
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(STYLE);
    this.#root.adoptedStyleSheets = [sheet];
    listenForGestures(this.#canvas, (...action) => this.#act(...action));
    this.#canvas.onkeydown = (event) => this.#takeKey(event);
    new ResizeObserver(() => this.#refresh()).observe(this.#view);
    new IntersectionObserver((changes) => {
      [this.#isInSight, this.#playedAt] = [changes[changes.length - 1].isIntersecting, NaN];
      this.#refresh();
    }).observe(this);
  }

  attributeChangedCallback() {
    this.disconnectedCallback();
    this.#refresh();
  }

  disconnectedCallback() {
    if (opened.delete(this.#id)) engine().postMessage(this.#id);
    [this.#id, this.#awaitsFrame] = [0, false];
  }

  /** @type {(...control: string[]) => HTMLButtonElement} */
  #addButton(action, name, key, icon) {
    const button = addTo(this.#bar, "button", {
      ariaLabel: name,
      title: `${name} (${key.trim() || "Space"})`,
      hidden: action === "place",
    });
    const [svg, path] = ["svg", "path"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
    svg.setAttribute("viewBox", "0 0 24 24");
    path.setAttribute("d", icon);
    button.className = action;
    button.appendChild(svg).append(path);
    button.onclick = () => this.#act(action, this.#canvas.width / 2, this.#canvas.height / 2);
    return button;
  }

  /** @param {KeyboardEvent} event */
  #takeKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const typed = /\P{ASCII}/u.test(event.key) ? US_KEYS.get(event.code) : event.key.replace("=", "+");
    const [arrow, control] = [ARROWS.get(event.key), CONTROLS.find(([, , key]) => key === typed)];
    if (arrow) this.#act("pan", (arrow[0] * this.#canvas.width) / 10, (arrow[1] * this.#canvas.height) / 10);
    if (control) this.#buttons.get(control[0])?.click();
    if (arrow || control) event.preventDefault();
  }

  /** @param {ViewerAction} action */
  #act(...action) {
    this.#actions.push(action);
    this.#refresh();
  }

  #refresh() {
    this.#needsFrame = true;
    if (this.#awaitsFrame || !this.#isInSight || !this.isConnected) return;
    this.#awaitsFrame = true;
    requestAnimationFrame((time) =>
      this.#ask(time).catch((error) => this.show({ id: this.#id, error: error.message })),
    );
  }

  async #read() {
    const address = this.getAttribute("src");
    if (address === null) return new TextEncoder().encode(this.textContent ?? "");
    const response = await fetch(address);
    if (!response.ok) throw new Error(`${address} gave the status ${response.status}`);
    return new Uint8Array(await response.arrayBuffer());
  }

  /** @param {number} time */
  async #ask(time) {
    const isFirst = this.#id === 0;
    const id = (this.#id ||= ++lastId);
    const file = isFirst ? await this.#read() : undefined;
    if (id !== this.#id) return;
    if (file) {
      opened.set(id, this);
      linkTo(file).then((href) => Object.assign(this.#link, { href, hidden: !href }));
    }
    const { clientWidth, clientHeight } = this.#view;
    const [width, height] = [clientWidth, clientHeight].map((side) => Math.max(Math.round(side * devicePixelRatio), 1));
    const seconds = Math.min((time - this.#playedAt) / 1000 || 0, 0.25);
    const mayStart = !matchMedia("(prefers-reduced-motion: reduce)").matches;
    /** @type {FrameRequest} */
    const request = {
      id,
      file,
      mayStart,
      actions: this.#actions,
      seconds,
      width,
      height,
      pixelRatio: devicePixelRatio,
      isLight: PREFERS_LIGHT.matches,
    };
    engine().postMessage(request);
    [this.#actions, this.#needsFrame, this.#playedAt, this.#size] = [[], false, time, [width, height]];
  }

  /** @param {FrameAnswer} answer */
  show(answer) {
    this.#awaitsFrame = false;
    if ("error" in answer) {
      this.#caption.textContent = `This pattern cannot be shown: ${answer.error}`;
      return;
    }
    const { generation, population, speed, caption, isPlaying, isBusy, hasPlaces, layout } = answer.status;
    const [width, height] = this.#size;
    if (this.#canvas.width !== width || this.#canvas.height !== height) Object.assign(this.#canvas, { width, height });
    paintFrame(this.#canvas, layout, answer.pixels);
    if (this.#caption.textContent !== caption) this.#caption.textContent = caption;
    // The script is all ASCII, because a browser reads it in the encoding of the page.
    this.#figures.textContent = `Generation ${generation}  \u00b7  ${population} alive  \u00b7  ${speed} a second`;
    const play = this.#buttons.get("play");
    play?.setAttribute("aria-label", isPlaying ? "Pause" : "Play");
    play?.querySelector("path")?.setAttribute("d", isPlaying ? PAUSE_ICON : CONTROLS[2][3]);
    this.#buttons.get("place")?.toggleAttribute("hidden", !hasPlaces);
    if (!isPlaying) this.#playedAt = NaN;
    if (isBusy || this.#needsFrame) this.#refresh();
  }
}
