// The tabs that span all releases: Changes, and the grid.

const MARKS = {
  changed: "new value",
  moved: "in position only",
  added: "new member",
  removed: "gone",
  renamed: "new name",
  hidden: "now unknown",
};

// The first span is the subject, which leads to its enum.
function changeWords(library, { spans, place }) {
  const [subject, ...rest] = spans.map(([text, quoted]) => (quoted ? el("code", text) : text));
  return [place ? el("a", { href: address([library.name, "enums", ...place]) }, subject) : subject, ...rest];
}

function changeRow(library, row) {
  const parts = row.parts.length > 0 && el("details",
    el("summary", `Show all ${numeral(row.parts.length)}`),
    el("ul", row.parts.map((part) => el("li", changeWords(library, part)))));
  return el(row.settled ? "li.settled" : "li", tag(row.severity), el("span.kind", row.kind), el("div", changeWords(library, row), parts));
}

function changesView({ library }) {
  const card = (step) => el("section.card",
    el("header", el("h2", `${step.old} → ${step.new}`)),
    el("p.about", step.verdict),
    gradually(el("ul.changes"), step.rows, (row) => changeRow(library, row), (row) => 1 + row.parts.length, (button) => el("li", button)));
  return {
    title: "Changes",
    facts: [span(library), plural(sum(library.steps, (step) => step.count), "change"), plural(library.releases.length, "release")],
    content: library.steps.toReversed().map(card),
  };
}

function gridRow([name, cells]) {
  const cell = ([value, mark, note]) => el(`td.mono${mark && `.marked.${mark}`}`,
    mark === "removed" ? "–" : value === "unknown" ? "?" : value,
    (mark || note) && el("small", mark === "renamed" ? note : `${mark} ${note}`.trim()));
  return el("tr", el("th.mono", { scope: "row" }, name), cells.map(cell));
}

const trackLink = (library, track) =>
  el("a", { href: addressOf({ library, release: releasesOf(library, track).at(-1), track }) }, track.key);

function gridCard(library, track, heading) {
  const heads = ["member", ...library.releases.map((release) => release.name)];
  return el("section.card",
    el("header", el("h2", heading)),
    track.uncompared > 0 && el("p.about", `${plural(track.uncompared, "member")} could not be compared (value unknown).`),
    table("grid", `${track.key} across releases`, heads, track.grid, gridRow));
}

function uncomparedCard(library, tracks) {
  const entry = (track) => el("li.mono", trackLink(library, track), el("small.soft", numeral(track.uncompared)));
  const count = plural(sum(tracks, (track) => track.uncompared), "member");
  return el("section.card",
    el("header", el("b", `In ${plural(tracks.length, "enum")}, ${count} could not be compared (value unknown)`)),
    el("ul.index", tracks.map(entry)));
}

function gridView({ library }) {
  const count = (track, ...marks) => track.grid.flatMap(([, cells]) => cells).filter(([, mark]) => marks.includes(mark)).length;
  const changed = library.tracks.filter((track) => track.grid)
    .map((track) => ({ track, harm: count(track, "changed", "removed", "renamed"), risk: count(track, "moved", "hidden") }))
    .sort((a, b) => b.harm - a.harm || b.risk - a.risk)
    .map(({ track }) => track);
  const doubtful = library.tracks.filter((track) => !track.grid && track.uncompared);
  const steady = library.tracks.filter((track) => !track.grid && !track.uncompared);
  const assumed = sum(steady, (track) => track.assumed);
  const caveat = assumed ? `, though ${plural(assumed, "member")} there could be compared only by guesses` : "";
  return {
    title: "Across releases",
    facts: [span(library), `${plural(changed.length, "enum")} with changes`, doubtful.length && `${numeral(doubtful.length)} more with unknown values`],
    content: [
      legend(MARKS),
      gradually(el("div"), changed, (track) => gridCard(library, track, trackLink(library, track)), (track) => 3 + track.grid.length),
      doubtful.length > 0 && uncomparedCard(library, doubtful),
      steady.length > 0 && el("p.soft", `No member changes in the other ${plural(steady.length, "enum")}${caveat}.`),
    ],
  };
}
