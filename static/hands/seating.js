// Where each chair sits, in percent of the felt. The viewer is at the bottom, and play goes clockwise.
// Only the left side is listed, from the bottom up, by the number of chairs. The right mirrors it.
const WIDE = {
  2: [], 3: [[17, 24]], 4: [[8.5, 46]], 5: [[10, 62], [29, 11]], 6: [[12, 69], [12, 25]],
  7: [[20, 80], [8.5, 38], [34, 10]], 8: [[21, 80], [8.5, 46], [21, 14]],
  9: [[27, 84], [8.5, 60], [13, 22], [37, 10]], 10: [[27, 84], [8.5, 64], [8.5, 30], [27, 11]],
};
const TALL = {
  2: [], 3: [[14, 26]], 4: [[13.5, 31]], 5: [[13.5, 66], [20, 17]], 6: [[13.5, 67], [13.5, 27]],
  7: [[13.5, 69], [13.5, 32], [30, 9]], 8: [[13.5, 71], [13.5, 35], [16, 16]],
  9: [[16, 78], [13.5, 61], [13.5, 30], [30, 9]], 10: [[16, 78], [13.5, 61], [13.5, 33], [16, 15]],
};

function ring(left, count, bottom, top) {
  const right = left.map(([x, y]) => [100 - x, y]).reverse();
  return [[50, bottom], ...left, ...(count % 2 ? [] : [[50, top]]), ...right];
}

function wideWager([x, y]) {
  if (Math.abs(x - 50) > 32) return [x + 14 * Math.sign(50 - x), y + 2 + (48 - y) * 0.25];
  return [x + (50 - x) * 0.22, y > 50 ? 68.5 : 27.5];
}

function tallWager([x, y]) {
  if (Math.abs(x - 50) > 25) return [x < 50 ? 36 : 64, y + 2 + Math.max(25 - y, 0) * 0.9 - Math.max(y - 70, 0)];
  return [x + (50 - x) * 0.3, y > 50 ? 75 : y + 14];
}

const asStyle = (wide, tall) => ({
  "--wide-x": `${wide[0]}%`, "--wide-y": `${wide[1]}%`,
  "--tall-x": `${tall[0]}%`, "--tall-y": `${tall[1]}%`,
});

export function placeOf(chair, count) {
  const wide = ring(WIDE[count], count, 87, 9.5)[chair], tall = ring(TALL[count], count, 90, 7.5)[chair];
  return { seat: asStyle(wide, tall), wager: asStyle(wideWager(wide), tallWager(tall)) };
}
