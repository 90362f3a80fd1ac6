// The catalogues, as report.py sends them.

const MEMBER_FIELDS = ["name", "value", "hex", "basis", "assumed", "origin", "deprecated", "remarks", "life", "fate"];
const libraries = JSON.parse(document.getElementById("data").textContent);

for (const copy of libraries.flatMap((library) => library.tracks).flatMap((track) => track.copies)) {
  copy.members = copy.members.map((row) => Object.fromEntries(MEMBER_FIELDS.map((field, at) => [field, row[at]])));
}

// One enum as one release shows it, or null if that release lacks it.
function shownIn(library, release, track) {
  const version = track.versions[library.releases.indexOf(release)];
  if (!version) return null;
  const copy = track.copies[version[0]];
  return { library, release, track, copy, link: version[1], page: version[2], members: copy.members };
}

const dotted = (text) => text.toLowerCase().replaceAll("::", ".");
const enumsOf = (library, release) => library.tracks.map((track) => shownIn(library, release, track)).filter(Boolean);
const releasesOf = (library, track) => library.releases.filter((_, at) => track.versions[at]);
const span = ({ releases }) => (releases.length > 1 ? `${releases[0].name} to ${releases.at(-1).name}` : releases[0].name);
