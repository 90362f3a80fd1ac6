// The tabs that span all releases: Changes, and the grid.

const MARKS = {
  changed: "new value",
  moved: "in position only",
  added: "new member",
  removed: "gone",
  renamed: "new name",
  hidden: "now unknown",
  guess: "shown as 7?",
};

// The two releases that the address compares, oldest first, or null for the whole series.
function chosenPair({ library, from, release }) {
  return from && from !== release ? library.releases.filter((each) => each === from || each === release) : null;
}

const stepBetween = (library, old, next) => library.steps.find((step) => step.old === old.name && step.new === next.name);

function changesView(place) {
  const { library } = place;
  const card = (step) => stepCard(step, (subject) => address([library.name, "enums", ...subject]));
  const pair = chosenPair(place);
  if (pair) {
    const step = stepBetween(library, ...pair);
    const command = `enumcat diff ${pair.map(({ name }) => `${library.name}@${name}`).join(" ")}`;
    const content = step ? [card(step)] : [el("p.soft", "For the severity of each change, run ", el("code", command), "."), ...pairGrids(library, pair)];
    return { title: "Changes", facts: [span({ releases: pair }), step && plural(step.count, "change")], content };
  }
  const whole = stepBetween(library, library.releases[0], library.releases.at(-1));
  const steps = library.releases.slice(1).map((release, at) => stepBetween(library, library.releases[at], release));
  return {
    title: "Changes",
    facts: [span(library), plural(whole.count, "change"), plural(library.releases.length, "release")],
    content: steps.toReversed().map(card),
  };
}

function gridValue({ value, basis, assumed }) {
  return value === null ? "unknown" : `${value}${basis === "guess" || assumed ? "?" : ""}`;
}

// How one member differs between two releases, as a cell of the grid.
function pairCell(old, next) {
  if (!next) return ["", "removed", ""];
  const value = gridValue(next);
  if (!old) return [value, "added", ""];
  if (old.value !== null && next.value === null) return [value, "hidden", ""];
  if (old.value !== null && old.value !== next.value) {
    const shift = [old, next].every((each) => /^-?\d+$/.test(each.value)) ? BigInt(next.value) - BigInt(old.value) : "";
    return [value, "changed", `${shift > 0 ? "+" : ""}${shift}`];
  }
  return old.name === next.name ? [value, "", ""] : [value, "renamed", `was ${old.name}`];
}

// The grid of each enum that differs between two releases, whatever happened in between.
function pairGrids(library, pair) {
  let uncompared = 0;
  const changed = library.tracks.flatMap((track) => {
    const [olds, news] = pair.map((release) => new Map(shownIn(library, release, track)?.members.map((member) => [member.life, member])));
    const grid = [...new Set([...news.keys(), ...olds.keys()])].map((life) => {
      const [old, next] = [olds.get(life), news.get(life)];
      uncompared += Boolean(old && next) && (old.value === null || next.value === null);
      return [(next ?? old).name, [[old ? gridValue(old) : "", "", ""], pairCell(old, next)]];
    });
    return grid.some(([, cells]) => cells[1][1]) ? [{ key: track.key, grid, link: trackLink(library, track) }] : [];
  });
  return [
    legend(MARKS),
    gradually(el("div"), changed, (track) => gridCard({ releases: pair }, track, track.link), (track) => 3 + track.grid.length),
    !changed.length && el("p.soft", "No member differs."),
    uncompared > 0 && el("p.notice", `${plural(uncompared, "member")} could not be compared (value unknown).`),
  ];
}

function gridRow([name, cells]) {
  const cell = ([value, mark, note]) => el(`td.mono${mark && `.marked.${mark}`}`,
    mark === "removed" ? "–" : value === "unknown" ? "?" : value,
    (mark || note) && el("small", mark === "renamed" ? note : `${mark} ${note}`.trim()));
  return el("tr", el("th.mono", { scope: "row" }, breakable(name)), cells.map(cell));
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

function gridView(place) {
  const { library } = place;
  const pair = chosenPair(place);
  if (pair) return { title: "Across releases", facts: [span({ releases: pair })], content: pairGrids(library, pair) };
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
