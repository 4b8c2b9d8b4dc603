// Where words stand. Nothing here is random or animated, and no two labels overlap.

// Fruchterman-Reingold from a spiral. `links` are [i, j, pull]. The wider axis comes out as x.
function spring(count, links) {
  const points = Array.from({length: count}, (_, i) => {
    const radius = Math.sqrt(i + 0.5);
    return {x: radius * Math.cos(i * 2.4), y: radius * Math.sin(i * 2.4)};
  });
  for (let heat = 1; heat > 0.01; heat *= 0.96) {
    const moves = points.map(p => ({x: -0.3 * p.x, y: -0.3 * p.y}));
    const push = (i, j, force) => {
      const x = points[i].x - points[j].x, y = points[i].y - points[j].y;
      const f = force(Math.hypot(x, y) + 1e-3);
      moves[i].x += x * f; moves[i].y += y * f; moves[j].x -= x * f; moves[j].y -= y * f;
    };
    for (let i = 0; i < count; i++) for (let j = 0; j < i; j++) push(i, j, d => 1 / (d * d));
    for (const [i, j, pull] of links) push(i, j, d => -d * pull);
    moves.forEach((move, i) => {
      const step = Math.min(1, heat / (Math.hypot(move.x, move.y) + 1e-9));
      points[i].x += move.x * step; points[i].y += move.y * step;
    });
  }
  const turn = Math.atan2(2 * total(points, p => p.x * p.y), total(points, p => p.x ** 2 - p.y ** 2)) / 2;
  const cos = Math.cos(turn), sin = Math.sin(turn);
  return points.map(p => ({x: p.x * cos + p.y * sin, y: p.y * cos - p.x * sin}));
}

function total(items, value) {
  return items.reduce((sum, item) => sum + value(item), 0);
}

// Cut `box` into a box for each item, by weight, keeping the items' order along x and y.
function share(items, box) {
  if (items.length === 1) return [[items[0], box]];
  const [axis, side] = box.w > 1.3 * box.h ? ["x", "w"] : ["y", "h"];
  const sorted = [...items].sort((a, b) => a[axis] - b[axis]), all = total(items, i => i.weight);
  let cut = 1, first = sorted[0].weight;
  while (cut < sorted.length - 1 && first + sorted[cut].weight / 2 < all / 2) first += sorted[cut++].weight;
  const length = box[side] * first / all;
  return [
    ...share(sorted.slice(0, cut), {...box, [side]: length}),
    ...share(sorted.slice(cut), {...box, [axis]: box[axis] + length, [side]: box[side] - length}),
  ];
}

// Spread labels ({w, h}) evenly over `box`, as `links` pull them. The first always gets a place;
// a later one is left out if there is no room.
function arrange(labels, links, box) {
  const points = spring(labels.length, links).map((p, i) => ({...p, i, weight: labels[i].w * labels[i].h}));
  const placed = [];
  for (const [{i}, cell] of share(points, box).sort((a, b) => a[0].i - b[0].i)) {
    const {w, h} = labels[i];
    // A fixed wobble keeps links from running along rows of words.
    const wanted = {x: cell.x + cell.w * (0.5 + 0.2 * Math.sin(i * 7.3)), y: cell.y + cell.h * (0.5 + 0.3 * Math.sin(i * 4.1))};
    for (let step = 0; step < 1500; step++) {
      const radius = 3 * Math.sqrt(step);
      const x = within(wanted.x + radius * Math.cos(step * 2.4), box.x, box.w, w);
      const y = within(wanted.y + radius * Math.sin(step * 2.4), box.y, box.h, h);
      if ((i === 0 || w <= box.w) && placed.every(o => 2 * Math.abs(o.x - x) >= o.w + w || 2 * Math.abs(o.y - y) >= o.h + h)) {
        placed.push({...labels[i], x, y});
        break;
      }
    }
  }
  return placed;
}

function within(centre, start, room, size) {
  return size > room ? start + room / 2 : Math.max(start + size / 2, Math.min(start + room - size / 2, centre));
}

function inset(box, margin) {
  return {x: box.x + margin, y: box.y + margin, w: box.w - 2 * margin, h: box.h - 2 * margin};
}
