// Browsers know no type for these.
const ENDINGS = [".mkv", ".ts", ".mts", ".m2ts", ".mxf"];

/** For a file picker. */
export const VIDEO_TYPES = `video/*,${ENDINGS.join()}`;

export function isVideo({ name, type }: File): boolean {
  return type.startsWith("video/") || ENDINGS.some((ending) => name.toLowerCase().endsWith(ending));
}
