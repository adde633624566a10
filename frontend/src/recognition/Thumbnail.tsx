import { useStudy } from "./study";

/** One tile of the run's sheet of faces. */
export function Thumbnail({ row }: { row: number }) {
  const { url, columns, tile } = useStudy().sheet;
  const backgroundPosition = `${-(row % columns) * tile}px ${-Math.floor(row / columns) * tile}px`;
  return (
    <span
      className="thumbnail"
      style={{ width: tile, height: tile, backgroundImage: `url("${url}")`, backgroundPosition }}
    />
  );
}
