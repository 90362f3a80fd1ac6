// The frame around each view, and moving between them.

const [view, nav, search, status] = ["view", "libraries", "search", "status"].map((id) => document.getElementById(id));
const TABS = { enums: "Enums", changes: "Changes", grid: "Across releases" };

const tabsOf = (library) => (library.steps.length ? Object.keys(TABS) : ["enums"]);
const pathOf = ({ library, tab, release, parts }, name = release.name) => [library.name, tab, name, ...parts.slice(3)];

function missingView(message) {
  return { title: "Not stored", facts: [], content: [el("p.notice", { role: "alert" }, message)] };
}

function viewOf(place) {
  if (place.missing) return missingView(place.missing);
  if (place.query.trim()) return searchView(place);
  if (!tabsOf(place.library).includes(place.tab)) return missingView(`${place.library.name} has no view ${place.tab}; changes need two stored releases.`);
  if (place.track) return enumView(place);
  return { enums: enumsView, changes: changesView, grid: gridView }[place.tab](place);
}

// A choice among the library's releases. `none` names the choice of none, if there is one.
function releasePicker(id, label, { library }, chosen, addressFor, none) {
  const options = library.releases.map((each) => el("option", { selected: each === chosen }, each.name));
  const picker = el("select", { id }, none && el("option", none), options);
  picker.onchange = () => { location.hash = addressFor(none && picker.selectedIndex === 0 ? null : picker.value); };
  return el("label", label, picker);
}

function toolbar(place, isSearch) {
  const { library, release, tab, query, only } = place;
  if (isSearch) {
    const searchIn = (name) => address(pathOf(place), { q: query, in: name });
    return el("div.tabs", releasePicker("release", `Release of ${library.name} `, place, place.searched, searchIn, "any"));
  }
  const from = place.from?.name;
  const link = (key) => el("a",
    { id: `tab-${key}`, href: address([library.name, key, release.name], { from: key !== "enums" && from }), "aria-current": key === tab && "page" }, TABS[key]);
  const toRelease = (name) => address(pathOf(place, name), { only, from });
  const pickers = tab === "enums" ? [releasePicker("release", "Release ", place, release, toRelease)] : [
    releasePicker("from", "From ", place, place.from, (name) => address(pathOf(place), { from: name }), "the previous"),
    place.from && releasePicker("release", "to ", place, release, toRelease),
  ];
  return el("nav.tabs", { "aria-label": "Views" }, tabsOf(library).map(link), el("span.pickers", pickers));
}

function draw() {
  const focused = document.activeElement.id;
  const place = currentPlace();
  const isSearch = Boolean(place.query.trim()) && !place.missing;
  widths.disconnect();
  const { title, facts, content } = viewOf(place);
  const summary = facts.filter(Boolean).join(" · ");
  const heading = place.missing ? title : isSearch ? "Search" : place.library.name;
  const scope = place.tab === "enums" ? `${place.library.name}@${place.release.name}` : place.library.name;
  view.replaceChildren(el("div.lead", el("h1", heading), el("span.soft", summary)), ...[!place.missing && toolbar(place, isSearch), ...content].filter(Boolean));
  nav.replaceChildren(...libraries.map((library, at) => el("a",
    { id: `library-${at}`, href: address([library.name]), "aria-current": library.name === heading && "page" },
    library.name, el("small", span(library)))));
  document.title = [title, !place.missing && scope, "enumcat"].filter(Boolean).join(" · ");
  status.textContent = isSearch ? summary : "";
  if (search.value !== place.query) search.value = place.query;
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  restorePosition(place);
}

// Each entry of the browser's history keeps how far it was scrolled, and what was unfolded.
function savePosition() {
  const open = [...view.querySelectorAll("details")].map((each) => each.open);
  if (drawnFor === location.hash) history.replaceState({ top: scrollY, open }, "");
}

function restorePosition({ track, member }) {
  drawnFor = location.hash;
  const { top, open } = history.state ?? {};
  if (top === undefined && track && member) {
    drawUntil(() => view.querySelector(".chosen"));
    scrollTo(0, 0);
    view.querySelector(".chosen")?.scrollIntoView({ block: "center" });
    return;
  }
  view.querySelectorAll("details").forEach((each, at) => { each.open = open?.[at] ?? each.open; });
  drawUntil(() => document.documentElement.scrollHeight >= (top ?? 0) + innerHeight);
  scrollTo(0, top ?? 0);
}

// A whole search is one step of the history, however many keys it takes.
function searchFor(query) {
  const place = currentPlace();
  const target = address(place.missing ? [] : pathOf(place), { q: query, in: query && place.searched?.name });
  savePosition();
  history[place.query && query ? "replaceState" : "pushState"](null, "", target);
  draw();
}

// The arrows lead from the search box through the results, and Enter in the box opens the first.
function moveAmongResults(event) {
  const stops = [search, ...view.querySelectorAll("tbody th a")];
  const at = stops.indexOf(event.target);
  if (at < 0 || (event.key === "Enter" && at > 0)) return;
  event.preventDefault();
  if (event.key === "Enter") stops[1]?.click();
  else stops[at + (event.key === "ArrowDown" ? 1 : -1)]?.focus();
}

function applyTheme(theme) {
  try {
    if (theme) localStorage.setItem("enumcat-theme", theme);
    theme = localStorage.getItem("enumcat-theme");
  } catch { /* Where storage is forbidden, the theme lasts until the page is left. */ }
  if (theme) document.documentElement.dataset.theme = theme;
}

let drawnFor, saving;
history.scrollRestoration = "manual";
search.oninput = () => searchFor(search.value);
addEventListener("hashchange", draw);
addEventListener("click", savePosition, true);
addEventListener("beforeunload", savePosition);
addEventListener("scroll", () => {
  clearTimeout(saving);
  saving = setTimeout(savePosition, 150); // Browsers limit how often history may be written.
});
addEventListener("keydown", (event) => {
  if (event.key === "/" && event.target !== search) {
    event.preventDefault();
    search.select();
    search.focus();
  } else if (event.key === "Escape" && search.value) {
    searchFor("");
  } else if (search.value && ["Enter", "ArrowDown", "ArrowUp"].includes(event.key)) {
    moveAmongResults(event);
  }
});
document.getElementById("skip").onclick = (event) => {
  event.preventDefault(); // The address names the view, and must stay.
  view.focus();
};
document.getElementById("theme").onclick = () => {
  const { theme } = document.documentElement.dataset;
  const isDark = theme ? theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  applyTheme(isDark ? "light" : "dark");
};
applyTheme();
draw();
