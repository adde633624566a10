import type { Point } from "./charts/scale";
import type { Owner } from "./study";

export function Marker({ owner, x, y }: { owner: Owner } & Point) {
  return <path className="marker" d={owner.shape} fill={owner.colour} transform={`translate(${x} ${y})`} />;
}

export function OwnerName({ owner }: { owner: Owner }) {
  return (
    <span className="face-owner">
      <svg width={12} height={12} aria-hidden>
        <Marker owner={owner} x={6} y={6} />
      </svg>
      <span className="ellipsis">{owner.name}</span>
    </span>
  );
}
