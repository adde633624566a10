import { createStore } from "zustand";
import type { FrameClock } from "./clock";

interface PlayerState {
  /** The playhead. It moves at once; `shown` catches up when the seek ends. */
  frame: number;
  /** The frame that the browser says it is showing. */
  shown: number | null;
  playing: boolean;
  muted: boolean;
  failed: boolean;
}

/** Drives a video element in frames. */
export class Player {
  readonly store;
  private video: HTMLVideoElement | null = null;
  private seekWaiting = false;

  constructor(
    readonly clock: FrameClock,
    frame: number,
  ) {
    this.store = createStore<PlayerState>(() => ({
      frame: clock.clampFrame(frame),
      shown: null,
      playing: false,
      muted: false,
      failed: false,
    }));
  }

  get frame(): number {
    return this.store.getState().frame;
  }

  attach(video: HTMLVideoElement): () => void {
    this.video = video;
    const listening = new AbortController();
    const on = (event: keyof HTMLVideoElementEventMap, listener: () => void) =>
      video.addEventListener(event, listener, { signal: listening.signal });
    on("loadedmetadata", () => this.seek(this.frame));
    on("seeked", () => {
      if (this.seekWaiting) this.seek(this.frame);
    });
    on("play", () => this.store.setState({ playing: !video.paused }));
    on("pause", () => {
      // Besides us, media keys and the end of the film pause the element.
      if (!video.paused || !this.store.getState().playing) return;
      if (video.ended) this.store.setState({ frame: this.clock.frames - 1 });
      this.pause();
    });
    on("error", () => this.store.setState({ failed: true, playing: false }));

    const onFrame: VideoFrameRequestCallback = (_, { mediaTime }) => {
      const shown = this.clock.clampFrame(this.clock.nearestEdge(mediaTime));
      const follows = this.store.getState().playing && !video.seeking;
      this.store.setState(follows ? { shown, frame: shown } : { shown });
      request = video.requestVideoFrameCallback(onFrame);
    };
    let request = video.requestVideoFrameCallback(onFrame);

    return () => {
      listening.abort();
      video.cancelVideoFrameCallback(request);
      this.video = null;
    };
  }

  seek(frame: number): void {
    this.store.setState({ frame: this.clock.clampFrame(frame) });
    if (!this.video) return;
    // A new seek would abandon the one under way, and scrubbing would show nothing until it stopped.
    this.seekWaiting = this.video.seeking;
    if (!this.seekWaiting) this.video.currentTime = this.clock.middleOf(this.frame);
  }

  /** Pauses on `frame`. The element's own time runs ahead of its picture, so even a plain pause seeks. */
  pause(frame = this.frame): void {
    this.store.setState({ playing: false });
    this.video?.pause();
    this.seek(frame);
  }

  jump(seconds: number): void {
    const frame = this.clock.frameAt(this.clock.middleOf(this.frame) + seconds);
    this.seek(frame === this.frame ? frame + Math.sign(seconds) : frame);
  }

  togglePlaying(): void {
    if (this.store.getState().playing) {
      this.pause();
      return;
    }
    if (this.frame === this.clock.frames - 1) this.seek(0);
    this.store.setState({ playing: true });
    // Rejects when a pause overtakes it; real faults arrive as the element's error event.
    this.video?.play().catch(() => undefined);
  }

  toggleMuted(): void {
    this.store.setState(({ muted }) => ({ muted: !muted }));
  }

  reload(): void {
    this.seekWaiting = false;
    this.store.setState({ failed: false, shown: null });
    this.video?.load();
  }
}
