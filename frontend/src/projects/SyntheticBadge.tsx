export function SyntheticBadge() {
  return (
    <span
      className="badge"
      title="Rendered from still photographs. Its scores say nothing about real footage."
    >
      Synthetic
    </span>
  );
}
