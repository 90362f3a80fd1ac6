// Building the document. Text from the pages reaches it only as text nodes, never as markup.

const ROWS_AT_ONCE = 400;
const ROWS_DRAWN_WHOLE = 5000; // Up to here, the browser's own find sees everything.

function el(spec, ...children) {
  const [tag, ...classes] = spec.split(".");
  const node = document.createElement(tag);
  node.classList.add(...classes.filter(Boolean));
  for (const child of children.flat()) {
    if (child?.constructor === Object) Object.entries(child).forEach(([name, value]) => value && node.setAttribute(name, value));
    else if (child) node.append(child);
  }
  return node;
}

const sum = (items, count) => items.reduce((total, item) => total + count(item), 0);
const numeral = (count) => count.toLocaleString("en");
const plural = (count, noun) => `${numeral(count)} ${noun}${count === 1 ? "" : "s"}`;
const tag = (name, text = name) => el(`span.tag.${name}`, text);
const legend = (meanings) => el("p.legend", Object.entries(meanings).map(([name, text]) => el("span", tag(name), ` ${text}`)));

// Appends all items or, if that would be slow, some now and the rest as the reader nears them.
function gradually(parent, items, draw, weigh = () => 1, holder = (button) => button) {
  const isTyping = document.activeElement.matches("#search:not(:placeholder-shown)");
  const batch = isTyping || sum(items, weigh) > ROWS_DRAWN_WHOLE ? ROWS_AT_ONCE : Infinity;
  const button = el("button.more", { type: "button" });
  const tail = holder(button);
  const watcher = new IntersectionObserver((seen) => seen.at(-1).isIntersecting && add(), { rootMargin: "600px" });
  let next = 0;
  function add() {
    for (let rows = 0; next < items.length && rows < batch; next++) {
      tail.before(draw(items[next]));
      rows += weigh(items[next]);
    }
    watcher.disconnect();
    button.textContent = `Show more (${numeral(items.length - next)} left)`;
    if (next < items.length) watcher.observe(button);
    else tail.remove();
  }
  button.onclick = add;
  parent.append(tail);
  add();
  return parent;
}

function drawUntil(isEnough) {
  while (!isEnough() && document.querySelector("button.more")) document.querySelector("button.more").onclick();
}

// A name that does not fit breaks between its words, and not within one.
const breakable = (name) => name.split(/(?<=_)(?!_)|(?<=[a-z])(?=[A-Z])/).flatMap((word, at) => (at ? [el("wbr"), word] : word));

// Only a grid of many releases can be wider than its card. It then scrolls sideways, and keeps its height.
const widths = new ResizeObserver((entries) => requestAnimationFrame(() => {
  for (const { target } of entries) target.classList.toggle("wide", target.firstChild.offsetWidth > target.clientWidth);
}));

addEventListener("scroll", () => {
  for (const frame of document.querySelectorAll(".wide")) {
    const barEnd = document.querySelector(".top").offsetHeight;
    frame.style.setProperty("--covered", `${Math.max(0, barEnd - frame.getBoundingClientRect().top)}px`);
  }
});

function table(kind, label, heads, rows, draw) {
  const body = gradually(el("tbody"), rows, draw, undefined, (button) => el("tr", el("td", { colspan: heads.length }, button)));
  const head = el("thead", el("tr", heads.map((name) => el("th", { scope: "col" }, name))));
  const frame = el("div.frame", el(`table.${kind}`, { "aria-label": label }, head, body));
  widths.observe(frame);
  return frame;
}
