// The Enums tab: a release's index and cards, and the page of one enum.

const BASES = {
  stated: "a literal",
  computed: "an expression",
  counted: "previous + 1",
  pinned: "in enumcat.toml",
  guess: "likely, but not confirmed",
  assumed: "a guess, taken for the value",
  unknown: "not on the pages",
};
const FILTERS = { unknown: (member) => member.value === null, guessed: (member) => member.basis === "guess" || member.assumed };

const isUnconfirmed = (member) => ["guess", "unknown"].includes(member.basis);

// Why a value is not confirmed, and what would confirm it.
function reasons({ release, copy, page }, member) {
  if (member.basis === "guess") return ["Nothing on the pages proves this value. Give the headers or the source with values_from, or the value with pin."];
  const own = release.warnings.filter(([message, home]) => home === page && message.startsWith(`${copy.name}:`));
  const general = release.warnings.filter(([, , , code]) => code === "hidden-values");
  const messages = (own.length ? own : general.slice(0, 1)).map(([message]) => message);
  return messages.length ? messages : ["The pages give this member no number. If it has one, give it with pin."];
}

function memberRow(shown, member) {
  const classes = `${member.fate && ".outdated"}${member.name === shown.chosen ? ".chosen" : ""}`;
  return el(`tr${classes}`,
    el("th.mono", { scope: "row" }, el("a", { href: addressOf(shown, member.name) }, breakable(member.name))),
    el("td.mono", member.basis === "guess" ? `${member.value}?` : member.value ?? "?"),
    el("td.mono.soft", member.hex),
    el("td", isUnconfirmed(member) ? el("a", { href: addressOf(shown, member.name), title: "Why?" }, tag(member.basis)) : tag(member.basis), member.assumed && tag("assumed")),
    el("td", member.fate && tag("fate", member.fate), member.origin && el("code", member.origin), member.deprecated && tag("deprecated"), member.remarks,
      member.name === shown.chosen && isUnconfirmed(member) && reasons(shown, member).map((reason) => el("p.notice", reason))));
}

function enumCard(shown) {
  const { copy, link } = shown;
  const facts = [shown.where, copy.typedef && `typedef ${copy.typedef}`, ...copy.facts].filter(Boolean).join(" · ");
  const source = link ? el("a", { href: link, rel: "noreferrer", "aria-label": `Upstream page of ${copy.name}` }, `${shown.page} ↗`) : el("span.soft", shown.page);
  return el("section.card",
    el("header", el("h2", el("a", { href: addressOf(shown) }, copy.name)), el("small.soft", facts), copy.flags && tag("flags"), copy.deprecated && tag("deprecated"), source),
    copy.description && el("p.about", copy.description),
    shown.combination && el("p.about.combination", el("code", shown.combination)),
    table("members", copy.name, ["member", "value", "hex", "basis", "description"], shown.members, (member) => memberRow(shown, member)));
}

const cards = (found) => gradually(el("div"), found, enumCard, (each) => 3 + each.members.length);

function index(found) {
  const entry = (shown) => {
    const label = shown.copy.name.endsWith("(anonymous)") ? shown.track.key : shown.copy.name;
    return el("li", el("a.mono", { href: addressOf(shown) }, label), el("small.soft", numeral(shown.members.length)));
  };
  return el("details.card", { open: "open" },
    el("summary", `Index of ${plural(found.length, "enum")}`),
    el("nav", { "aria-label": "Enums" }, el("ul.index", found.map(entry))));
}

function warningsCard({ warnings }) {
  const line = ([message, page, link]) =>
    el("p.about", page && [link ? el("a", { href: link, rel: "noreferrer" }, page) : el("b", page), ": "], message);
  return warnings.length > 0 && el("details.card.warnings", el("summary", plural(warnings.length, "warning")), warnings.map(line));
}

function filters({ library, release, only }, members) {
  const chip = (name, count) => el("a",
    { id: `only-${name}`, href: address([library.name, "enums", release.name], { only: name !== "all" && name }), "aria-current": name === (only ?? "all") && "true" },
    `${name} ${numeral(count)}`);
  const counted = Object.entries(FILTERS).map(([name, passes]) => chip(name, members.filter(passes).length));
  return el("nav.filters", { "aria-label": "Values to show" }, el("span.soft", "Values"), chip("all", members.length), counted);
}

function releaseFacts({ library, release }) {
  const found = enumsOf(library, release);
  const members = found.flatMap((each) => each.members);
  const [unknown, guessed] = Object.values(FILTERS).map((passes) => members.filter(passes).length);
  return [release.name, plural(found.length, "enum"), plural(members.length, "member"), plural(unknown, "unknown value"), guessed && `${numeral(guessed)} guessed`, ...release.generators];
}

function enumsView(place) {
  const all = enumsOf(place.library, place.release);
  const passes = Object.hasOwn(FILTERS, place.only) && FILTERS[place.only];
  const found = passes ? all.map((each) => ({ ...each, members: each.members.filter(passes) })).filter((each) => each.members.length) : all;
  const nothing = passes ? `No value is ${place.only}.` : "These pages hold no enum.";
  return {
    title: passes ? `${place.only} values` : "Enums",
    facts: releaseFacts(place),
    content: [
      filters(place, all.flatMap((each) => each.members)),
      warningsCard(place.release),
      ...(found.length ? [found.length > 1 && index(found), legend(BASES), cards(found)] : [el("p.soft", nothing)]),
    ],
  };
}

function enumView(place) {
  const { library, release, track, member } = place;
  const shown = shownIn(library, release, track);
  const has = (each) => !member || shownIn(library, each, track).members.some(({ name }) => name === member);
  const homes = releasesOf(library, track).filter(has);
  const name = [(shown?.copy ?? track.copies.at(-1)).name, member].filter(Boolean).join("::");
  const links = homes.map((each) => el("a", { href: addressOf({ library, release: each, track }, member) }, each.name));
  return {
    title: name,
    facts: releaseFacts(place),
    content: [
      el("p", el("a", { href: address([library.name, "enums", release.name]) }, "← All enums")),
      !homes.includes(release) && el("p.notice", { role: "alert" },
        `${name} is not in ${library.name}@${release.name}. `, homes.length ? ["It is in ", ...links] : "No stored release has it."),
      shown && enumCard({ ...shown, chosen: member }),
      shown && legend(BASES),
      track.grid && gridCard(library, track, "Across releases"),
    ],
  };
}
