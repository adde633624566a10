import type { BoxTrack } from "./types";

type Box = number[] | null;

export interface Sighting {
  id: number;
  character: number | null;
  face: Box;
  body: Box;
}

/** A box that only one of the two samples has lasts for the nearer half of the way. */
function between(from: Box, to: Box, share: number): Box {
  if (!from || !to) return share < 0.5 ? from : to;
  return from.map((edge, index) => edge + ((to[index] ?? edge) - edge) * share);
}

function area({ face, body }: Sighting): number {
  const [left = 0, top = 0, right = 0, bottom = 0] = body ?? face ?? [];
  return (right - left) * (bottom - top);
}

/** The order in which every box can still be clicked. */
export const largestFirst = (one: Sighting, other: Sighting): number => area(other) - area(one);

/** Where everyone is in a frame. */
export function sightingsAt(tracks: BoxTrack[], frame: number): Sighting[] {
  return tracks.flatMap(({ id, character, samples }) => {
    const next = samples.findIndex((sample) => sample.frame >= frame);
    const to = samples[next];
    const from = to?.frame === frame ? to : samples[next - 1];
    if (!from || !to) return [];
    const share = (frame - from.frame) / (to.frame - from.frame || 1);
    return {
      id,
      character,
      face: between(from.face, to.face, share),
      body: between(from.body, to.body, share),
    };
  });
}
