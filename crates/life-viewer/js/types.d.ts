// What the page and the worker send each other. `src/lib.rs` and `src/picture.rs` explain the fields.

type Colour = [red: number, green: number, blue: number];
type ViewerAction = [name: string, x: number, y: number];

interface FrameRequest {
  id: number;
  /** Only in a viewer's first request. */
  file?: Uint8Array<ArrayBuffer>;
  mayStart: boolean;
  actions: ViewerAction[];
  seconds: number;
  width: number;
  height: number;
  pixelRatio: number;
  isLight: boolean;
}

interface FrameLayout {
  columns: number;
  offset: [number, number];
  texel: number;
  background: Colour;
  isLight: boolean;
  hasGrid: boolean;
  labels: {
    text: string;
    middle: [number, number];
    size: number;
    degrees: number;
    opacity: number;
    colour: Colour | null;
  }[];
}

interface FrameStatus {
  generation: string;
  population: string;
  speed: string;
  caption: string;
  isPlaying: boolean;
  isBusy: boolean;
  hasPlaces: boolean;
  layout: FrameLayout;
}

type FrameAnswer = { id: number; status: FrameStatus; pixels: Uint8Array<ArrayBuffer> } | { id: number; error: string };

/** `packaging/build-web` defines these. */
declare const PACKED_MODULE: string;
declare const STYLE: string;
declare function runWorker(): void;
