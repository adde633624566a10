const MARGIN = 12;
// A name may hold characters that XML has no way to write.
const NOT_XML = /[^\t\n\r\u0020-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

/** Downloads a chart in black on white, whatever the theme, for print. */
export function saveSvg(chart: SVGSVGElement, title: string): void {
  const copy = chart.cloneNode(true) as SVGSVGElement;
  const [width, height] = [chart.width, chart.height].map((side) => side.baseVal.value + 2 * MARGIN);
  const set = (element: Element, attributes: Record<string, unknown>) =>
    Object.entries(attributes).forEach(([name, value]) => element.setAttribute(name, String(value)));
  const paper = document.createElementNS(chart.namespaceURI, "rect");
  set(paper, { x: -MARGIN, y: -MARGIN, width, height, fill: "#fff" });
  copy.prepend(paper);
  set(copy, {
    width,
    height,
    viewBox: [-MARGIN, -MARGIN, width, height].join(" "),
    color: "#111",
    "font-family": "Inter, Helvetica, Arial, sans-serif",
    "aria-label": title,
  });
  const text = new XMLSerializer().serializeToString(copy).replace(NOT_XML, "\ufffd");
  const href = `data:image/svg+xml;charset=utf-8,${encodeURIComponent(text)}`;
  const download = `${title.toLowerCase().replaceAll(" ", "-")}.svg`;
  Object.assign(document.createElement("a"), { href, download }).click();
}
