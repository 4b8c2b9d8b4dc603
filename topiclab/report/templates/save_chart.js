// Saves a drawn Plotly chart for print: dark on white, whatever the page's theme. The browser does
// the drawing, so the text comes out in the fonts that the reader already sees.
function saveChart(plot, format, filename) {
  const family = "Arial, 'Microsoft YaHei', 'PingFang SC', 'Noto Sans CJK SC', sans-serif";
  const font = { family, color: "#111" };
  const axis = { gridcolor: "#e4e4e4", linecolor: "#555", zerolinecolor: "#bbb", automargin: true };
  const { colorway, colorscale, width, height } = plot._fullLayout;
  const { l = 0, r = 0, t = 0, b = 0 } = plot.layout.margin ?? {};
  const layout = {
    ...plot.layout,
    font: { size: 13, ...plot.layout.font, ...font },
    paper_bgcolor: "#fff",
    plot_bgcolor: "#fff",
    margin: { l: l + 10, r: r + 10, t, b: b + 10 },
    template: { layout: { colorway, colorscale, xaxis: axis, yaxis: axis } },
  };
  const size = { width: Math.max(width, 640), height, scale: format === "png" ? 4 : 1 };
  return Plotly.toImage({ data: plot.data, layout }, { format, ...size }).then((href) =>
    Object.assign(document.createElement("a"), { href, download: `${filename}.${format}` }).click());
}
