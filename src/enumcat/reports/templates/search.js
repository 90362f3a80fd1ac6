// Search. Each word must match: a number the value, and any other a name, a string value or a description.
// A number that no one member has may be a combination of flags. `enumcat find` answers the same.

const NUMBER = /^(-?)(0x[0-9a-f]+|0b[01]+|0o[0-7]+|\d+)[ul]*$/i;
const WIDTHS = [8n, 16n, 32n, 64n];
const RANKS = { wholeWord: 0, partOfAName: 1, description: 10, none: Infinity };

function numberIn(word) {
  const number = NUMBER.exec(word);
  return number && BigInt(number[2]) * (number[1] ? -1n : 1n);
}

const wordsOf = (name) => name.replace(/([a-z\d])([A-Z])/g, "$1 $2").toLowerCase().split(/[^a-z\d]+/);

function globMatcher(glob) {
  const source = dotted(glob).replace(/[.+^${}()|\\[\]]/g, "\\$&").replace(/\*+/g, ".*").replaceAll("?", ".");
  const pattern = new RegExp(`(^|\\.)${source}$`);
  return ({ copy }, member) => ([copy.name, `${copy.name}.${member.name}`].some((name) => pattern.test(dotted(name))) ? RANKS.wholeWord : RANKS.none);
}

function numberMatcher(word, value) {
  // A log may print a negative value unsigned, as 0xfffffff9 for -7.
  const negatives = WIDTHS.filter((bits) => value >> (bits - 1n) === 1n).map((bits) => value - (1n << bits));
  const spellings = [value, ...negatives].map(String).concat(`"${word}"`);
  return (shown, member) => (spellings.includes(member.value) ? RANKS.wholeWord : RANKS.none);
}

// A function that says how well a member matches one word. Lower is better.
function wordMatcher(word) {
  if (numberIn(word) !== null) return numberMatcher(word, numberIn(word));
  if (/[*?]/.test(word)) return globMatcher(word);
  const text = dotted(word);
  return ({ owner, copy }, member) => {
    if (`${owner}.${member.name.toLowerCase()}`.includes(text)) {
      const isWhole = `.${owner}.${member.name.toLowerCase()}.`.includes(`.${text}.`) || wordsOf(`${copy.name} ${member.name}`).includes(text);
      return isWhole ? RANKS.wholeWord : RANKS.partOfAName;
    }
    if (member.value?.toLowerCase().includes(text)) return RANKS.partOfAName;
    return member.remarks.toLowerCase().includes(text) ? RANKS.description : RANKS.none;
  };
}

// The single-bit members that make up a number exactly, if it takes several.
function flagsOf(members, number) {
  const unsigned = (value) => (value < 0n && value >= -(2n ** 31n) ? value + 2n ** 32n : value);
  const wanted = members.some(({ value }) => value === String(-(2n ** 31n))) ? unsigned(number) : number;
  const byBit = new Map();
  for (const member of members.filter(({ value }) => /^-?\d+$/.test(value))) {
    const bit = unsigned(BigInt(member.value));
    if (bit > 0n && !(bit & (bit - 1n)) && bit & wanted && !byBit.has(bit)) byBit.set(bit, member);
  }
  const bits = [...byBit.keys()].sort((a, b) => (a < b ? -1 : 1));
  return bits.length > 1 && bits.reduce((a, b) => a + b) === wanted ? bits.map((bit) => byBit.get(bit)) : [];
}

function parsed(query) {
  const words = query.trim().split(/\s+/);
  const [numbers, texts] = [true, false].map((isNumber) => words.filter((word) => NUMBER.test(word) === isNumber));
  return { numbers, texts, all: words.map(wordMatcher), byText: texts.map(wordMatcher) };
}

// Without a chosen release, an older one is searched for what the later ones have lost.
function* matchesIn(library, chosen, matchers, query) {
  for (const track of library.tracks) {
    const found = new Set();
    let isSplit = !query || query.numbers.length !== 1;
    for (const shown of (chosen ? [chosen] : library.releases.toReversed()).map((release) => shownIn(library, release, track)).filter(Boolean)) {
      shown.owner = dotted(`${library.name} ${shown.copy.typedef ?? ""} ${shown.copy.name.replace("(anonymous)", "")}`).replace(/ +/g, ".");
      const rankOf = (member, own = matchers) => sum(own, (matches) => matches(shown, member));
      const result = { ...shown, where: `${library.name}@${shown.release.name}`, isPast: !chosen && shown.release !== library.releases.at(-1) };
      const ranked = shown.members.map((member) => [rankOf(member), member]).filter(([rank, member]) => rank < RANKS.none && !found.has(member.life));
      ranked.sort(([a], [b]) => a - b).forEach(([, member]) => found.add(member.life));
      if (ranked.length) yield { ...result, members: ranked.map(([, member]) => member), rank: ranked[0][0] };
      const flags = isSplit || !shown.copy.flags ? [] : flagsOf(shown.members, numberIn(query.numbers[0]));
      const rank = Math.min(...flags.map((member) => rankOf(member, query.byText)));
      if (rank < RANKS.none) {
        isSplit = true;
        yield { ...result, members: flags, rank, combination: `${query.numbers[0]} = ${flags.map(({ name }) => name).join(" | ")}` };
      }
    }
  }
}

function matchesEverywhere(place, matchers, query) {
  return [place.library, ...libraries.filter((library) => library !== place.library)]
    .flatMap((library) => [...matchesIn(library, library === place.library && place.searched, matchers, query)])
    .sort((a, b) => a.isPast - b.isPast || a.rank - b.rank);
}

// A number may belong to a member whose value is unknown.
function unknownValues(place, { numbers, byText }) {
  const isUnknown = (shown, member) => (member.value === null && !member.fate ? 0 : RANKS.none);
  const count = numbers.length && sum(matchesEverywhere(place, [...byText, isUnknown]), (each) => each.members.length);
  return count > 0 && el("p.notice", `It could be any of ${plural(count, "member")} of unknown value.`);
}

// A name may be that of an enum that could not be read.
function unreadEnums({ texts }) {
  const isNamed = ([message, , , code]) => code === "unreadable-enum" && texts.some((word) => dotted(message.split(/ (?:is|are|may) /)[0]).includes(dotted(word)));
  return libraries.flatMap((library) => library.releases.at(-1).warnings.filter(isNamed).map(([message]) => el("p.notice", `${library.name}: ${message}`)));
}

function searchView(place) {
  const query = parsed(place.query);
  const found = matchesEverywhere(place, query.all, query);
  const total = sum(found, (each) => each.members.length);
  const enums = [...Map.groupBy(found, (each) => each.track).values()].map(([best]) => best);
  return {
    title: `Search: ${place.query}`,
    facts: [total ? `${plural(total, "member")} in ${plural(enums.length, "enum")}` : "Nothing matches"],
    content: [unknownValues(place, query), ...unreadEnums(query), enums.length > 1 && index(enums), cards(found)],
  };
}
