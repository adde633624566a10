import { createStore } from "zustand";
import type { Span } from "../editing/lanes";
import type { FrameClock } from "./clock";
import { watchForTrouble } from "./trouble";

export const SPEEDS = [0.25, 0.5, 0.75, 1, 1.5, 2, 3, 4];
const REPORT_MS = 150;

interface PlayerState {
  /** The playhead. It moves at once; `shown` catches up when the seek ends. */
  frame: number;
  /** The frame that the browser says it is showing. */
  shown: number | null;
  playing: boolean;
  /** The speed that playing starts at. */
  speed: number;
  /** How fast it is going: 0 when paused, and below that backwards. */
  rate: number;
  loop: Span | null;
  muted: boolean;
  /** The element has a new file, and is yet to show the playhead's frame of it. */
  loading: boolean;
  stalled: boolean;
  failed: boolean;
}

/** Drives a video element in frames. */
export class Player {
  readonly store;
  private video: HTMLVideoElement | null = null;
  private seekWaiting = false;
  private rewinding = 0;

  constructor(
    readonly clock: FrameClock,
    frame: number,
  ) {
    this.store = createStore<PlayerState>(() => ({
      frame: clock.clampFrame(frame),
      shown: null,
      playing: false,
      speed: 1,
      rate: 0,
      loop: null,
      muted: false,
      loading: true,
      stalled: false,
      failed: false,
    }));
  }

  get frame(): number {
    return this.store.getState().frame;
  }

  get speed(): number {
    const { rate, speed } = this.store.getState();
    return Math.abs(rate) || speed;
  }

  attach(video: HTMLVideoElement): () => void {
    this.video = video;
    const listening = new AbortController();
    const on = (event: keyof HTMLVideoElementEventMap, listener: () => void) =>
      video.addEventListener(event, listener, { signal: listening.signal });
    let checking: ReturnType<typeof setTimeout> | undefined;
    on("loadedmetadata", () => {
      const { rate } = this.store.getState();
      this.seek(this.frame);
      if (rate > 0) this.play(rate);
    });
    on("seeked", () => {
      clearTimeout(checking);
      if (this.seekWaiting) this.seek(this.frame);
      else checking = setTimeout(() => this.showAgainIfUnreported(), REPORT_MS);
    });
    // Besides us, media keys start the element, and they and the end of the film pause it.
    on("play", () => {
      if (!video.paused && this.store.getState().rate <= 0) this.play(this.speed);
    });
    on("pause", () => {
      const { rate, loop } = this.store.getState();
      if (!video.paused || rate <= 0) return;
      if (video.ended && loop) {
        this.loop(loop);
        return;
      }
      this.pause(video.ended ? Infinity : this.frame);
    });
    watchForTrouble(video, listening.signal, (trouble) => {
      if (trouble === "failed") this.pause();
      this.store.setState({ stalled: trouble === "stalled", failed: trouble === "failed" });
    });

    const onFrame: VideoFrameRequestCallback = (_, { mediaTime }) => {
      request = video.requestVideoFrameCallback(onFrame);
      const shown = this.clock.clampFrame(this.clock.nearestEdge(mediaTime));
      const { frame, rate, loop, loading } = this.store.getState();
      // A new file can show its first frame on the way to the playhead, and report it before or after the seek.
      if (loading && (!video.readyState || (shown === 0 && frame > 0))) return;
      const follows = rate > 0 && !video.seeking;
      video.dataset.frame = String(shown);
      this.store.setState({ shown, frame: follows ? shown : frame, loading: false });
      if (follows && loop && shown >= loop.end - 1) this.seek(loop.start);
    };
    let request = video.requestVideoFrameCallback(onFrame);

    return () => {
      listening.abort();
      clearTimeout(checking);
      cancelAnimationFrame(this.rewinding);
      video.cancelVideoFrameCallback(request);
      this.video = null;
    };
  }

  /** Goes on in that file, from the same frame and at the same rate. */
  load(url: string): void {
    if (!this.video) return;
    // A hidden tab plays on without reporting its frames.
    if (document.hidden && !this.video.paused) this.seek(this.clock.frameAt(this.video.currentTime));
    this.seekWaiting = false;
    this.store.setState({ loading: true, failed: false });
    this.video.src = url;
  }

  seek(frame: number): void {
    const { loop } = this.store.getState();
    const inLoop = loop && loop.start <= frame && frame < loop.end;
    this.store.setState({ frame: this.clock.clampFrame(frame), loop: inLoop ? loop : null });
    if (!this.video) return;
    // A new seek would abandon the one under way, and scrubbing would show nothing until it stopped.
    this.seekWaiting = this.video.seeking;
    if (!this.seekWaiting) this.video.currentTime = this.clock.middleOf(this.frame);
  }

  /** Pauses on `frame`. The element's own time runs ahead of its picture, so even a plain pause seeks. */
  pause(frame = this.frame): void {
    cancelAnimationFrame(this.rewinding);
    if (this.store.getState().playing) this.store.setState({ playing: false, rate: 0, loop: null });
    this.video?.pause();
    this.seek(frame);
  }

  jump(seconds: number): void {
    const frame = this.clock.frameAt(this.clock.middleOf(this.frame) + seconds);
    this.seek(frame === this.frame ? frame + Math.sign(seconds) : frame);
  }

  togglePlaying(): void {
    if (this.store.getState().playing) this.pause();
    else this.play(this.speed);
  }

  /** Plays in that direction or, if it is already, twice as fast. */
  shuttle(direction: 1 | -1): void {
    const { rate, speed } = this.store.getState();
    const doubled = SPEEDS.findLast((each) => each <= 2 * this.speed) ?? speed;
    this.play(direction * (Math.sign(rate) === direction ? doubled : speed));
  }

  setSpeed(speed: number): void {
    const { rate } = this.store.getState();
    this.store.setState({ speed });
    if (rate) this.play(Math.sign(rate) * speed);
  }

  loop(span: Span): void {
    this.seek(span.start);
    this.play(this.speed);
    this.store.setState({ loop: span });
  }

  /** A frame that follows hard on another can go unreported. Seeking elsewhere inside it shows it anew. */
  private showAgainIfUnreported(): void {
    const { frame, shown, playing, loading } = this.store.getState();
    if (!this.video || this.video.seeking || playing || (shown === frame && !loading)) return;
    const [start, middle] = [this.clock.timeOf(frame), this.clock.middleOf(frame)];
    const elsewhere = (start + middle) / 2;
    // Only once: a hidden tab reports nothing, however often it is asked.
    if (this.video.currentTime > (elsewhere + middle) / 2) this.video.currentTime = elsewhere;
  }

  private play(rate: number): void {
    cancelAnimationFrame(this.rewinding);
    if (rate > 0 && this.frame === this.clock.frames - 1) this.seek(0);
    this.store.setState({ playing: true, rate });
    if (!this.video) return;
    if (rate < 0) {
      this.video.pause();
      this.rewind(this.clock.middleOf(this.frame), performance.now());
    } else {
      this.video.playbackRate = rate;
      // Rejects when a pause overtakes it; real faults arrive as the element's error event.
      this.video.play().catch(() => undefined);
    }
  }

  /** Browsers don't play backwards, so this seeks to where the film would be by now. */
  private rewind(seconds: number, at: number): void {
    this.rewinding = requestAnimationFrame(() => {
      const now = performance.now();
      const from = this.clock.frameAt(seconds) === this.frame ? seconds : this.clock.middleOf(this.frame);
      const reached = from + ((now - at) / 1000) * this.store.getState().rate;
      if (reached <= 0) {
        this.pause(0);
        return;
      }
      if (this.clock.frameAt(reached) !== this.frame) this.seek(this.clock.frameAt(reached));
      this.rewind(reached, now);
    });
  }

  toggleMuted(): void {
    this.store.setState(({ muted }) => ({ muted: !muted }));
  }
}
