/** The server's table of frame times. Frame `n` is on screen from `edges[n]` until `edges[n + 1]`. */
export class FrameClock {
  readonly frames: number;
  readonly duration: number;

  constructor(private readonly edges: Float64Array) {
    this.frames = edges.length - 1;
    this.duration = this.timeOf(this.frames);
  }

  /** Seconds at a frame edge; edges outside the video count as its ends. */
  timeOf(edge: number): number {
    return this.edges[clamp(edge, 0, this.frames)] ?? 0;
  }

  /** Where to seek: at a frame's very start, rounding often shows the frame before. */
  middleOf(frame: number): number {
    return (this.timeOf(frame) + this.timeOf(frame + 1)) / 2;
  }

  frameAt(seconds: number): number {
    let low = 0;
    let high = this.frames - 1;
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if (this.timeOf(middle) <= seconds) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  nearestEdge(seconds: number): number {
    const frame = this.frameAt(seconds);
    return seconds > this.middleOf(frame) ? frame + 1 : frame;
  }

  clampFrame(frame: number): number {
    return clamp(frame, 0, this.frames - 1);
  }
}

export function clamp(value: number, low: number, high: number): number {
  return Math.max(low, Math.min(value, high));
}
