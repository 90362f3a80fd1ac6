"use strict";
// Text from the pages reaches the document only as text nodes, never as markup.

const libraries = JSON.parse(document.getElementById("data").textContent);
const [view, nav, search, status] = ["view", "libraries", "search", "status"].map((id) => document.getElementById(id));
const ROWS_AT_ONCE = 400;
const BASES = {
  stated: "a literal",
  computed: "an expression",
  counted: "previous + 1",
  pinned: "in enumcat.toml",
  assumed: "no source code confirms it",
  unknown: "not on the pages",
};
const MARKS = {
  changed: "new value",
  moved: "in position only",
  added: "new member",
  removed: "gone",
  renamed: "new name",
};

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

const plural = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
const tag = (name) => el(`span.tag.${name}`, name);
const legend = (meanings) => el("p.legend", Object.entries(meanings).map(([name, text]) => el("span", tag(name), ` ${text}`)));
const address = (...parts) => "#" + parts.map(encodeURIComponent).join("/");

// Appends items until about ROWS_AT_ONCE rows are added, and the rest as the reader nears them.
function gradually(parent, items, draw, weigh = () => 1, holder = (button) => button) {
  let next = 0;
  const button = el("button.more", { type: "button" });
  const tail = holder(button);
  const watcher = new IntersectionObserver((seen) => seen.at(-1).isIntersecting && add(), { rootMargin: "600px" });
  function add() {
    for (let rows = 0; next < items.length && rows < ROWS_AT_ONCE; next++) {
      tail.before(draw(items[next]));
      rows += weigh(items[next]);
    }
    watcher.disconnect();
    button.textContent = `Show more (${(items.length - next).toLocaleString("en")} left)`;
    if (next < items.length) watcher.observe(button);
    else tail.remove();
  }
  button.onclick = add;
  parent.append(tail);
  add();
  return parent;
}

function table(kind, label, heads, rows, draw) {
  const body = gradually(el("tbody"), rows, draw, undefined, (button) => el("tr", el("td", { colspan: heads.length }, button)));
  const head = el("thead", el("tr", heads.map((name) => el("th", { scope: "col" }, name))));
  return el("div.scroll", el(`table.${kind}`, { "aria-label": label }, head, body));
}

function memberRow([name, value, hex, basis, origin, deprecated, remarks, assumed]) {
  return el("tr",
    el("th.mono", { scope: "row" }, name),
    el("td.mono", basis === "unknown" ? "?" : value),
    el("td.mono.soft", hex),
    el("td", tag(basis), assumed && tag(assumed)),
    el("td", origin && el("code", origin), deprecated && tag(deprecated), remarks));
}

function enumCard({ copy, link, members = copy.members, where }) {
  const facts = [where, ...copy.facts].filter(Boolean).join(" · ");
  const source = link ? el("a", { href: link, rel: "noreferrer", "aria-label": `Upstream page of ${copy.name}` }, "upstream page ↗") : el("span");
  return el("section.card",
    el("header", el("h2", copy.name), el("small.soft", facts), copy.deprecated && tag("deprecated"), source),
    copy.description && el("p.about", copy.description),
    table("members", copy.name, ["member", "value", "hex", "basis", "description"], members, memberRow));
}

const cards = (found) => gradually(el("div"), found, enumCard, (each) => 3 + (each.members ?? each.copy.members).length);

function enumsOf(library, release) {
  return library.tracks.filter((track) => track.versions[release]).map((track) => {
    const [copy, link] = track.versions[release];
    return { copy: track.copies[copy], link };
  });
}

function enumsView(library, release) {
  const { warnings } = library.releases[release];
  const found = enumsOf(library, release);
  const notes = el("details.card", el("summary", plural(warnings.length, "warning")), warnings.map((text) => el("p.about", text)));
  return [legend(BASES), warnings.length ? notes : "", found.length ? cards(found) : el("p.soft", "These pages hold no enum.")];
}

function changeRow([severity, kind, spans, settled]) {
  const words = spans.map(([text, quoted]) => (quoted ? el("code", text) : text));
  return el(settled ? "li.settled" : "li", tag(severity), el("span.kind", kind), el("span", words));
}

function changesView(library) {
  return library.steps.toReversed().map((step) => el("section.card",
    el("header", el("h2", `${step.old} → ${step.new}`)),
    el("p.about", step.verdict),
    gradually(el("ul.changes"), step.rows, changeRow, undefined, (button) => el("li", button))));
}

function gridRow([name, cells]) {
  const cell = ([value, mark, note]) => el(`td.mono${mark && `.marked.${mark}`}`,
    mark === "removed" ? "–" : value === "unknown" ? "?" : value,
    (mark || note) && el("small", mark === "renamed" ? note : `${mark} ${note}`.trim()));
  return el("tr", el("th.mono", { scope: "row" }, name), cells.map(cell));
}

function gridView(library) {
  const count = (track, ...marks) => track.grid.flatMap(([, cells]) => cells).filter(([, mark]) => marks.includes(mark)).length;
  const changed = library.tracks.filter((track) => track.grid)
    .map((track) => ({ track, harm: count(track, "changed", "removed", "renamed"), risk: count(track, "moved", "hidden") }))
    .sort((a, b) => b.harm - a.harm || b.risk - a.risk);
  const heads = ["member", ...library.releases.map((release) => release.name)];
  const card = ({ track }) => {
    const { name } = track.copies.at(-1);
    return el("section.card", el("header", el("h2", name)), table("grid", name, heads, track.grid, gridRow));
  };
  const steady = library.tracks.length - changed.length;
  return [
    legend(MARKS),
    gradually(el("div"), changed, card, ({ track }) => 3 + track.grid.length),
    steady ? el("p.soft", `No member changes in the other ${plural(steady, "enum")}.`) : "",
  ];
}

function libraryView() {
  let parts = [];
  try { parts = location.hash.slice(1).split("/").map(decodeURIComponent); } catch { /* Not our address. */ }
  const library = libraries.find((each) => each.name === parts[0]) ?? libraries.find((each) => each.steps.length) ?? libraries[0];
  const views = library.steps.length ? { enums: enumsView, changes: changesView, grid: gridView } : { enums: enumsView };
  const tab = Object.hasOwn(views, parts[1]) ? parts[1] : "enums";
  const asked = library.releases.findIndex((each) => each.name === parts[2]);
  const release = asked < 0 ? library.releases.length - 1 : asked;
  const { name, generators } = library.releases[release];

  const picker = el("select", { id: "release" }, library.releases.map((each) => el("option", { selected: each.name === name }, each.name)));
  picker.onchange = () => { location.hash = address(library.name, tab, picker.value); };
  const titles = { enums: "Enums", changes: "Changes", grid: "Across releases" };
  const tabs = Object.keys(views).map((key) =>
    el("a", { id: `tab-${key}`, href: address(library.name, key, name), "aria-current": key === tab && "page" }, titles[key]));
  const members = enumsOf(library, release).map((each) => each.copy.members);
  const unknown = members.flat().filter((member) => member[3] === "unknown").length;
  const assumed = members.flat().filter((member) => member[7]).length;
  const counts = [name, plural(members.length, "enum"), plural(members.flat().length, "member"), plural(unknown, "unknown value"), assumed && `${assumed.toLocaleString("en")} assumed`, ...generators].filter(Boolean);
  return [library, [
    el("div.lead", el("h1", library.name), el("span.soft", counts.join(" · "))),
    el("nav.tabs", { "aria-label": "Views" }, tabs, tab === "enums" && el("label", "Release ", picker)),
    ...views[tab](library, release),
  ]];
}

function matcher(query) {
  const text = query.toLowerCase().replaceAll("::", ".");
  const number = /^(-?)(0x[0-9a-f]+|0b[01]+|\d+)$/.exec(text);
  if (number) {
    const wanted = String(BigInt(number[2]) * (number[1] ? -1n : 1n));
    return (owner, member) => member[1] === wanted || member[1] === `"${query}"`;
  }
  return (owner, member) => `${owner}.${member[0]}`.toLowerCase().includes(text) || member[1].toLowerCase().includes(text);
}

// Each enum is shown as of the newest release in which it matches.
function searchView(query) {
  const matches = matcher(query);
  const found = [];
  for (const library of libraries) {
    for (const track of library.tracks) {
      for (let release = track.versions.length - 1; release >= 0; release--) {
        const [index, link] = track.versions[release] ?? [];
        const copy = track.copies[index];
        const owner = copy?.name.replaceAll("::", ".");
        const members = copy?.members.filter((member) => matches(owner, member));
        if (!members?.length) continue;
        found.push({ copy, link, members, where: `${library.name}@${library.releases[release].name}` });
        break;
      }
    }
  }
  const total = found.reduce((sum, each) => sum + each.members.length, 0);
  status.textContent = total ? `${plural(total, "member")} in ${plural(found.length, "enum")}` : "Nothing matches";
  return [null, [el("div.lead", el("h1", "Search"), el("span.soft", status.textContent)), cards(found)]];
}

function draw() {
  const focused = document.activeElement.id;
  const query = search.value.trim();
  const [current, content] = query ? searchView(query) : libraryView();
  view.replaceChildren(...content);
  nav.replaceChildren(...libraries.map((library, at) => {
    const names = library.releases.map((release) => release.name);
    const link = el("a", { id: `library-${at}`, href: address(library.name), "aria-current": library === current && "page" },
      library.name, el("small", names.length > 1 ? `${names[0]} to ${names.at(-1)}` : names[0]));
    link.onclick = () => { search.value = ""; if (link.hash === location.hash) draw(); };
    return link;
  }));
  if (focused) document.getElementById(focused)?.focus();
  scrollTo(0, 0);
}

search.oninput = draw;
addEventListener("hashchange", draw);
addEventListener("keydown", (event) => {
  if (event.key === "/" && event.target !== search) {
    event.preventDefault();
    search.select();
    search.focus();
  } else if (event.key === "Escape" && search.value) {
    search.value = "";
    draw();
  }
});
document.getElementById("theme").onclick = () => {
  const root = document.documentElement;
  const dark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.dataset.theme = dark ? "light" : "dark";
};
draw();
