// Addresses: #LIBRARY/TAB/RELEASE/ENUM/MEMBER?q=SEARCH&in=RELEASE&only=FILTER&from=RELEASE, of which any tail may be left off.

function address(parts, options = {}) {
  const query = String(new URLSearchParams(Object.entries(options).filter(([, value]) => value)));
  const path = parts.filter(Boolean).map((part) => encodeURIComponent(part).replaceAll("%3A", ":")).join("/");
  return `#${path}${query && "?"}${query}`;
}

const addressOf = ({ library, release, track }, member) => address([library.name, "enums", release.name, track.key, member]);

function decoded(part) {
  try {
    return decodeURIComponent(part);
  } catch {
    return part; // It then names nothing, and the page says so.
  }
}

// What the address names. `missing` says why, if that is not stored.
function currentPlace() {
  const [path, query] = location.hash.slice(1).split("?");
  const parts = path.split("/").map(decoded);
  const [libraryName, tab, releaseName, key, member] = parts;
  const options = new URLSearchParams(query);
  const library = libraries.find((each) => each.name === libraryName);
  const place = { parts, tab: tab || "enums", member, query: options.get("q") ?? "", only: options.get("only") };
  place.library = library ?? libraries.find((each) => each.steps.length) ?? libraries[0];
  const release = place.library.releases.find((each) => each.name === releaseName);
  place.release = release ?? place.library.releases.at(-1);
  const named = (option) => place.library.releases.find((each) => each.name === options.get(option));
  [place.searched, place.from] = [named("in"), named("from")];
  // An enum also answers to an old name, or to one without its scopes, if no other does.
  const answers = ({ name }) => `.${dotted(name)}`.endsWith(`.${dotted(key)}`);
  const alike = key ? place.library.tracks.filter((each) => each.copies.some(answers)) : [];
  place.track = place.library.tracks.find((each) => each.key === key) ?? (alike.length === 1 ? alike[0] : null);

  if (libraryName && !library) place.missing = `No library ${libraryName} is stored.`;
  else if (releaseName && !release) place.missing = `${libraryName} has no stored release ${releaseName}.`;
  else if (alike.length > 1 && !place.track) place.missing = `${key} could mean ${alike.map((each) => each.key).join(", ")}.`;
  else if (key && !place.track) place.missing = `No stored release of ${libraryName} has an enum ${key}.`;
  return place;
}
