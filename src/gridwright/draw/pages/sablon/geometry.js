// The paper and the message. A cell is [row, col]; holes count from 0, in reading order.

const { size } = data;
// Spreading a string splits it by code points, as Python counts characters.
const paper = data.rows.map((row) => [...row]);
const message = [...data.message];
const holeCount = message.length / 4;
const CELLS = range(size * size).map((index) => [Math.floor(index / size), index % size]);

const indexOf = ([row, col]) => row * size + col;
const isCentre = ([row, col]) => 2 * row === size - 1 && row === col;

/** The four cells of the paper that a hole at this cell shows, in reading order. */
function orbit([row, col]) {
  const last = size - 1;
  return [
    [row, col],
    [col, last - row],
    [last - row, last - col],
    [last - col, row],
  ];
}

/** One number for all four cells of an orbit. */
const orbitOf = (cell) => Math.min(...orbit(cell).map(indexOf));

/** The four characters that a hole at this cell shows. */
const shown = (cell) => orbit(cell).map(([row, col]) => paper[row][col]);

/** The four characters that a hole must show. */
const needs = (hole) => range(4).map((reading) => message[reading * holeCount + hole]);

const visible = (character) => (character === " " ? "␣" : character);
const quoted = (characters) => code(characters.map(visible).join(" "));
