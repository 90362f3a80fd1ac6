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

function releasePicker(place, label) {
  const picker = el("select", { id: "release" }, place.library.releases.map((each) => el("option", { selected: each === place.release }, each.name)));
  picker.onchange = () => { location.hash = address(pathOf(place, picker.value), { q: place.query, only: place.only }); };
  return el("label", label, picker);
}

function toolbar(place, isSearch) {
  const { library, release, tab } = place;
  if (isSearch) return el("div.tabs", releasePicker(place, `Release of ${library.name} `));
  const link = (key) => el("a", { id: `tab-${key}`, href: address([library.name, key, release.name]), "aria-current": key === tab && "page" }, TABS[key]);
  return el("nav.tabs", { "aria-label": "Views" }, tabsOf(library).map(link), tab === "enums" && releasePicker(place, "Release "));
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
  const target = address(place.missing ? [] : pathOf(place), { q: query });
  savePosition();
  history[place.query && query ? "replaceState" : "pushState"](null, "", target);
  draw();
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
  }
});
document.getElementById("theme").onclick = () => {
  const { theme } = document.documentElement.dataset;
  const isDark = theme ? theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  applyTheme(isDark ? "light" : "dark");
};
applyTheme();
draw();
