// Which holes are right, as `align` in `gridwright.tasks.sablon.rules` finds it.

const MOST_ALIGNING = 1_000_000;

/** The index of the first number that is at least `least`. @param {number[]} rising @param {number} least */
function bisect(rising, least) {
  let [low, high] = [0, rising.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (rising[middle] < least) low = middle + 1;
    else high = middle;
  }
  return low;
}

/**
 * The most holes that show, in order, what the message needs, each with its column of the message:
 * a longest common subsequence (Nakatsu, Kambayashi and Yajima, 1982).
 * @param {string[]} shown @param {string[]} needs @returns {Map<number, number>}
 */
export function align(shown, needs) {
  /** @type {Map<string, number[]>} */
  const places = new Map(needs.map((need) => [need, []]));
  for (const [column, need] of needs.entries()) places.get(need)?.push(column);
  const holes = [...shown.keys()].filter((hole) => places.has(shown[hole]));
  const byNumber = new Map(
    holes.flatMap((hole) => (shown[hole] === needs[hole] ? [[hole, hole]] : [])),
  );
  const never = needs.length + 1;
  // used[p + 1][i] is the fewest needs that the first i holes get past, if p may be left out.
  const used = [new Int32Array(holes.length + 1).fill(never)];
  let pass = 0;
  for (; used[pass][holes.length] === never; pass++) {
    if (pass * holes.length > MOST_ALIGNING) return byNumber;
    const row = new Int32Array(holes.length + 1);
    for (const [count, hole] of holes.entries()) {
      const options = places.get(shown[hole]) ?? [];
      const column = options[bisect(options, row[count])] ?? needs.length;
      row[count + 1] = Math.min(used[pass][count], column + 1);
    }
    used.push(row);
  }
  const pairs = new Map();
  for (let count = holes.length; count; count--) {
    if (used[pass][count] === used[pass - 1][count - 1]) pass--;
    else pairs.set(holes[count - 1], used[pass][count] - 1);
  }
  return pairs.size > byNumber.size ? pairs : byNumber;
}
