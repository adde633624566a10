/** The shown run's named boxes, over the picture. */
export function RunBoxes() {
  return null;
}
