import { clamp } from "../player/clock";
import { stillUrl } from "../shots/api";
import type { ReadyVideo } from "../videos/api";
import type { Surface } from "./painter";

const SETTLE_MS = 120;
// A browser has six connections to a server, and edits must never wait behind pictures.
const AT_ONCE = 2;
const KEPT = 500;

/** Zoomed out, tiles come from the video's one sheet of them. Zoomed in, each is fetched once the pointer rests. */
export class Filmstrip {
  /** How many pictures have arrived. */
  loaded = 0;
  private sheet: ImageBitmap | undefined;
  /** Null while one is on its way. */
  private readonly stills = new Map<number, ImageBitmap | null>();
  private wanted: number[] = [];
  private loading = 0;
  private timer: ReturnType<typeof setTimeout> | undefined;

  /** Of a tile, in device pixels. Pictures are brought to it once, so that painting only copies them. */
  private readonly size: { across: number; down: number };

  constructor(
    private readonly video: ReadyVideo,
    private readonly height: number,
    private readonly onLoad: () => void,
  ) {
    const { url, tile_width, tile_height, columns, count } = video.filmstrip;
    const down = Math.round(height * devicePixelRatio);
    const across = Math.max(1, Math.round((down * tile_width) / tile_height));
    this.size = { across, down };
    void pictureAt(url, columns * across, Math.ceil(count / columns) * down).then((sheet) => {
      this.sheet = sheet;
      this.loaded++;
      onLoad();
    });
  }

  paint({ context, scale }: Surface, top: number): void {
    const { columns, every, count } = this.video.filmstrip;
    const { height } = this;
    const { across, down } = this.size;
    const width = Math.max((height * across) / down, Math.min(scale.pixelsPerFrame, 2 * height));
    const framesPerTile = width / scale.pixelsPerFrame;
    // Frames on a grid of powers of two serve again when the zoom changes a little.
    const grid = 2 ** Math.max(0, Math.floor(Math.log2(framesPerTile / 2)));
    const fine = framesPerTile < 2 * every;
    const missing: number[] = [];
    // Tiles are laid from frame 0, so that they travel with the film when it is panned.
    for (let x = scale.xOf(0) % width; x < scale.width; x += width) {
      const position = Math.floor(scale.positionAt(x + width / 2));
      const frame = clamp(Math.round(position / grid) * grid, 0, this.video.frames - 1);
      const still = fine ? this.stills.get(frame) : null;
      if (still === undefined) missing.push(frame);
      const room = Math.round(x + width) - Math.round(x) - 1;
      const taken = [Math.min(across, (room * down) / height), down] as const;
      const box = [Math.round(x), top, room, height] as const;
      if (still) context.drawImage(still, 0, 0, ...taken, ...box);
      else if (this.sheet) {
        const tile = clamp(Math.round(position / every), 0, count - 1);
        const [left, row] = [(tile % columns) * across, Math.floor(tile / columns) * down];
        // Faint, because it may be from another shot.
        context.globalAlpha = fine ? 0.3 : 1;
        context.drawImage(this.sheet, left, row, ...taken, ...box);
        context.globalAlpha = 1;
      }
    }
    const changed = missing.join() !== this.wanted.join();
    this.wanted = missing;
    if (changed && !this.loading) this.postpone();
  }

  /** Fetching and decoding pictures would make a gesture stutter. */
  postpone(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      this.timer = undefined;
      this.fetchWanted();
    }, SETTLE_MS);
  }

  private fetchWanted(): void {
    const { across, down } = this.size;
    while (this.loading < AT_ONCE && this.timer === undefined) {
      const frame = this.wanted.shift();
      if (frame === undefined) return;
      if (this.stills.has(frame)) continue;
      this.loading++;
      this.stills.set(frame, null);
      void pictureAt(stillUrl(this.video, frame, Math.max(across, down, 16)), across, down).then((still) => {
        this.loading--;
        if (!still) return void this.stills.delete(frame);
        this.stills.set(frame, still);
        const [oldest] = this.stills.keys();
        if (this.stills.size > KEPT && oldest !== undefined) this.stills.delete(oldest);
        this.loaded++;
        this.onLoad();
        this.fetchWanted();
      });
    }
  }
}

/** Nothing if the server is away, which the saving status already says. */
async function pictureAt(
  url: string,
  resizeWidth: number,
  resizeHeight: number,
): Promise<ImageBitmap | undefined> {
  try {
    return await createImageBitmap(await (await fetch(url)).blob(), {
      resizeWidth,
      resizeHeight,
      resizeQuality: "medium",
    });
  } catch {
    return undefined;
  }
}
