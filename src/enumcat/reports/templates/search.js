// Search. Each word must match: a number the value, and any other a name or a string value.

const NUMBER = /^(-?)(0x[0-9a-f]+|0b[01]+|\d+)$/i;
const WIDTHS = [8n, 16n, 32n, 64n];

function wordMatcher(word) {
  const number = NUMBER.exec(word);
  if (!number) {
    const text = dotted(word);
    return (owner, member) => `${owner}.${member.name.toLowerCase()}`.includes(text) || member.value?.toLowerCase().includes(text);
  }
  const value = BigInt(number[2]) * (number[1] ? -1n : 1n);
  // A log may print a negative value unsigned, as 0xfffffff9 for -7.
  const negatives = WIDTHS.filter((bits) => value >> (bits - 1n) === 1n).map((bits) => value - (1n << bits));
  const spellings = [value, ...negatives].map(String).concat(`"${word}"`);
  return (owner, member) => spellings.includes(member.value);
}

// An older release is searched only if it is the chosen one, or for what the later ones have lost.
function* matchesIn(library, chosen, matchers) {
  const releases = chosen === library.releases.at(-1) ? library.releases.toReversed() : [chosen];
  for (const track of library.tracks) {
    const found = new Set();
    for (const shown of releases.map((release) => shownIn(library, release, track)).filter(Boolean)) {
      const owner = dotted(`${library.name} ${shown.copy.typedef ?? ""} ${shown.copy.name.replace("(anonymous)", "")}`);
      const members = shown.members.filter((member) => !found.has(member.life) && matchers.every((matches) => matches(owner, member)));
      members.forEach((member) => found.add(member.life));
      if (members.length) yield { ...shown, members, where: `${library.name}@${shown.release.name}`, isPast: shown.release !== chosen };
    }
  }
}

function matchesEverywhere(place, matchers) {
  return [place.library, ...libraries.filter((library) => library !== place.library)]
    .flatMap((library) => [...matchesIn(library, library === place.library ? place.release : library.releases.at(-1), matchers)])
    .sort((a, b) => a.isPast - b.isPast);
}

// A number may belong to a member whose value is unknown.
function doubtAbout(place, words) {
  const others = words.filter((word) => !NUMBER.test(word));
  if (others.length === words.length) return null;
  const matchers = [...others.map(wordMatcher), (owner, member) => member.value === null && !member.fate];
  const count = sum(matchesEverywhere(place, matchers), (each) => each.members.length);
  return count > 0 && el("p.notice", `It could be any of ${plural(count, "member")} of unknown value.`);
}

function searchView(place) {
  const words = place.query.trim().split(/\s+/);
  const found = matchesEverywhere(place, words.map(wordMatcher));
  const total = sum(found, (each) => each.members.length);
  const enums = new Set(found.map((each) => each.track)).size;
  return {
    title: `Search: ${place.query}`,
    facts: [total ? `${plural(total, "member")} in ${plural(enums, "enum")}` : "Nothing matches"],
    content: [!total && doubtAbout(place, words), cards(found)],
  };
}
