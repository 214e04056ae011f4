// The page's data, and small tools for elements and sentences. Input reaches the page as text only.

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);

const range = (length) => Array.from({ length }, (_, index) => index);
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** A new element with these properties, holding these texts and elements. */
function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

/** Scroll a box, and never the page, to have a child in its middle. */
function scrollToMiddle(box, child, edge) {
  const [outer, inner] = [box, child].map((node) => node.getBoundingClientRect());
  const length = edge === "top" ? "height" : "width";
  box.scrollBy({ [edge]: inner[edge] + inner[length] / 2 - outer[edge] - outer[length] / 2 });
}

/** A template tag for a sentence with elements in it: words`Hole 1 shows ${code("A")}.` */
function words(texts, ...values) {
  return texts.flatMap((text, index) => (index ? [values[index - 1], text] : [text])).flat();
}

const code = (text) => element("code", {}, text);
const strong = (text) => element("strong", {}, text);

/** "1,000". Integers that may pass 2^53 arrive as strings, and stay exact. */
const grouped = (integer) => BigInt(integer).toLocaleString("en-US");

/** "1 hole", "2 holes". */
const counted = (count, noun) => `${grouped(count)} ${noun}${String(count) === "1" ? "" : "s"}`;

/** "a, b and c". */
const listed = (items) => new Intl.ListFormat("en-GB").format(items.map(String));

/** A cell as people count it, from 1. */
const place = ([row, col]) => `row ${row + 1}, column ${col + 1}`;

const capitalised = (text) => text[0].toUpperCase() + text.slice(1);
