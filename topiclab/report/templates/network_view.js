// The three views: every community, one community, one word. Words reach the page only as
// canvas text or text nodes.
const $ = id => document.getElementById(id);
const FACE = getComputedStyle(document.body).fontFamily, MOST_COMMUNITIES = 24, MOST_NEIGHBOURS = 24;
const [INK, BACK, FORE] = DARK ? ["#e6e8eb", 24, 255] : ["#23272f", 255, 0];
const words = data.nodes.map(({id, label: text, group: community, value: documents, degree}) => ({id, text, community, documents, degree, near: []}));
for (const {from: a, to: b, value: npmi} of data.edges) {  // strongest first
  words[a].near.push({word: words[b], npmi});
  words[b].near.push({word: words[a], npmi});
}
const communities = data.communities.map((community, index) => ({...community, index, words: []}));
for (const word of words) communities[word.community].words.push(word);
const counts = words.map(word => word.documents).sort((a, b) => a - b);
const rare = Math.sqrt(counts[0]), common = Math.sqrt(counts[Math.floor(counts.length * 0.99)]);
const ruler = document.createElement("canvas").getContext("2d");

const graph = new vis.Network($("graph"), {}, {
  physics: false,
  layout: {improvedLayout: false, randomSeed: 0},
  interaction: {hover: true, selectable: false, zoomView: false},
  nodes: {shape: "dot", borderWidth: 1},
  edges: {smooth: false, hoverWidth: 1.2},
});
let view = {}, drawn = [], areas = [];

function fill(template, values) {
  return template.replace(/\[(\w+)]/g, (_, name) => values[name].toLocaleString("en"));
}

function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

function mix(colour, other, part) {
  const channels = [1, 3, 5].map(at => Math.round(parseInt(colour.slice(at, at + 2), 16) * (1 - part) + other * part));
  return `rgb(${channels})`;
}

function labelOf(word) {
  const size = Math.min(1, (Math.sqrt(word.documents) - rare) / (common - rare || 1));
  const font = Math.round(13 + 4 * size), radius = 3 + 6 * size, letters = [...word.text];
  const text = letters.length > 22 ? letters.slice(0, 21).join("") + "…" : word.text;
  ruler.font = `${font}px ${FACE}`;
  return {word, text, font, radius, w: ruler.measureText(text).width + 8, h: 2 * radius + font + 6};
}

// Each label's `most` strongest links among `labels`, as [i, j, npmi].
function linksAmong(labels, most, wanted = () => true) {
  const place = new Map(labels.map((label, i) => [label.word, i])), found = new Map();
  labels.forEach(({word}, i) => {
    for (const {word: other, npmi} of word.near.filter(n => place.has(n.word) && wanted(word, n.word)).slice(0, most)) {
      const j = place.get(other);
      found.set([Math.min(i, j), Math.max(i, j)].join(), [i, j, npmi]);
    }
  });
  return [...found.values()];
}

// As many of a community's words as cover the part `density` of the box.
function crowd(community, box, density) {
  const labels = [];
  let room = box.w * box.h * density;
  for (const word of community.words.slice(0, 80)) {
    labels.push(labelOf(word));
    if ((room -= labels.at(-1).w * labels.at(-1).h) < 0 && labels.length >= 3) break;
  }
  return arrange(labels, linksAmong(labels, 3).map(([i, j]) => [i, j, 1]), box);
}

function overview(box) {
  const shown = communities.slice(0, MOST_COMMUNITIES), ties = new Map();
  for (const {from: a, to: b} of data.edges) {
    const pair = [words[a].community, words[b].community].sort((p, q) => p - q);
    if (pair[0] !== pair[1] && pair[1] < shown.length) ties.set(pair.join(), (ties.get(pair.join()) ?? 0) + 1);
  }
  const most = Math.max(1, ...ties.values());
  const points = spring(shown.length, [...ties].map(([pair, count]) => [...pair.split(",").map(Number), count / most]));
  const least = shown[0].words.length / 8;
  areas = share(shown.map((c, i) => ({...points[i], community: c, weight: Math.sqrt(Math.max(least, c.words.length))})), box)
    .map(([{community}, cell]) => ({community, ...inset(cell, 3)}));
  return areas.flatMap(area => crowd(area.community, {...inset(area, 6), x: area.x + 20, w: area.w - 26}, 0.42));
}

function neighbourhood(word, box) {
  const x = box.x + box.w / 2, y = box.y + box.h / 2;
  const near = word.near.slice(0, MOST_NEIGHBOURS).map(n => n.word).sort((a, b) => a.community - b.community);
  const ring = near.map((other, i) => {
    const angle = 2 * Math.PI * (i + 0.25) / near.length, reach = near.length > 12 && i % 2 ? 0.3 : 0.43;
    return {...labelOf(other), x: x + reach * box.w * Math.cos(angle), y: y + reach * box.h * Math.sin(angle)};
  });
  return [{...labelOf(word), font: 20, radius: 11, h: 48, x, y}, ...ring];
}

function describe(word) {
  const chips = word.near.slice(0, MOST_NEIGHBOURS).map(({word: other}) => {
    const chip = element("button", other.text);
    chip.style.borderLeftColor = communities[other.community].colour;
    chip.onclick = () => show({word: other});
    return chip;
  });
  const excerpts = (data.excerpts[word.id] ?? []).map(([before, match, after]) => element("p", before, element("mark", match), after));
  $("word").replaceChildren(
    element("h2", word.text),
    element("p", fill(say.facts, {...word, community: word.community + 1})),
    element("h3", say.neighbours), ...chips,
    ...(excerpts.length ? [element("h3", say.documents), ...excerpts] : []),
  );
  $("word").scrollTop = 0;
}

function show(next) {
  view = next;
  $("community").value = view.community?.index ?? "";
  $("search").value = view.word?.text ?? "";
  $("word").hidden = !view.word;
  const {clientWidth: w, clientHeight: h} = $("frame"), box = inset({x: -w / 2, y: -h / 2, w, h}, 4);
  if (w < 50 || h < 50) return;
  areas = [];
  let links;
  if (view.word) {
    describe(view.word);
    drawn = neighbourhood(view.word, box);
    links = linksAmong(drawn, MOST_NEIGHBOURS, a => a === view.word);
    $("status").textContent = fill(say.near, {shown: drawn.length - 1, all: view.word.degree});
  } else {
    drawn = view.community ? crowd(view.community, inset(box, 10), 0.24) : overview(box);
    const across = linksAmong(drawn, 1, (a, b) => a.community !== b.community).sort((a, b) => b[2] - a[2]);
    links = [...linksAmong(drawn, 2, (a, b) => a.community === b.community), ...across.slice(0, 12)];
    const values = {shown: drawn.length, all: (view.community ?? {words}).words.length, communities: areas.length};
    $("status").textContent = fill(!view.community && areas.length < communities.length ? say.largest : say.shown, values);
  }
  draw(links);
  graph.setSize("100%", "100%");
  graph.moveTo({position: {x: 0, y: 0}, scale: 1});
}

function draw(links) {
  const colourOf = label => communities[label.word.community].colour;
  const nodes = drawn.map(label => {
    const colour = {background: colourOf(label), border: PAPER};
    return {
      id: label.word.id, label: label.text, size: label.radius, x: label.x, y: label.y - label.h / 2 + label.radius + 2,
      color: {...colour, hover: {...colour, border: INK}},
      font: {size: label.font, face: FACE, color: mix(colourOf(label), FORE, 0.55), strokeWidth: 3, strokeColor: PAPER, vadjust: -label.font * 0.55},
    };
  });
  const edges = links.map(([i, j, npmi]) => {
    const inside = drawn[i].word.community === drawn[j].word.community;
    return {
      from: drawn[i].word.id, to: drawn[j].word.id, width: 0.6 + 1.6 * Math.max(0, npmi),
      color: {color: inside ? mix(colourOf(drawn[i]), BACK, 0.6) : mix("#8a919c", BACK, 0.6), hover: INK},
    };
  });
  graph.setData({nodes: new vis.DataSet(nodes), edges: new vis.DataSet(edges)});
}

graph.on("beforeDrawing", pen => {
  for (const {community, x, y, w, h} of areas) {
    pen.fillStyle = mix(community.colour, BACK, 0.93);
    pen.beginPath();
    pen.roundRect(x, y, w, h, 10);
    pen.fill();
    pen.fillStyle = mix(community.colour, FORE, 0.2);
    pen.font = `bold 13px ${FACE}`;
    pen.textAlign = "left";
    pen.textBaseline = "top";
    pen.fillText(community.index + 1, x + 6, y + 6);
  }
});
graph.on("click", ({pointer}) => {
  const {x, y} = pointer.canvas;
  const label = drawn.find(l => 2 * Math.abs(l.x - x) < l.w && 2 * Math.abs(l.y - y) < l.h);
  const id = graph.getNodeAt(pointer.DOM) ?? label?.word.id;
  const area = areas.find(a => x > a.x && x < a.x + a.w && y > a.y && y < a.y + a.h);
  if (id !== undefined) show({word: words[id]});
  else if (area) show({community: area.community});
});

function zoom(factor) {
  graph.moveTo({scale: Math.max(0.4, Math.min(6, graph.getScale() * factor))});
}

// The plain wheel scrolls the surrounding page; with Ctrl, or a pinch, it zooms.
$("frame").addEventListener("wheel", event => {
  event.stopPropagation();
  if (!event.ctrlKey && !event.metaKey) return;
  event.preventDefault();
  zoom(event.deltaY < 0 ? 1.1 : 1 / 1.1);
}, {capture: true, passive: false});
$("in").onclick = () => zoom(1.3);
$("out").onclick = () => zoom(1 / 1.3);
$("reset").onclick = () => show({});
$("community").append(new Option(say.all, ""));
for (const community of communities) $("community").append(new Option(community.label, community.index));
$("community").onchange = event => show({community: communities[event.target.value]});
for (const word of words) $("words").append(new Option(word.text));
$("search").onchange = event => {
  const typed = event.target.value.normalize("NFKC").trim().toLowerCase();
  if (!typed) return show({});
  const word = words.find(w => w.text.toLowerCase() === typed) ?? words[new Map(data.forms).get(typed)] ?? words.find(w => w.text.toLowerCase().includes(typed));
  if (word) show({word});
  else $("status").textContent = say.missing;
};
new ResizeObserver(() => show(view)).observe(document.body);
