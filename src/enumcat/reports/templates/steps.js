// The changes from one release to another. `addressOf` gives a link to a change's subject, if there is one.

function changeWords({ spans, place }, addressOf) {
  const [subject, ...rest] = spans.map(([text, quoted]) => (quoted ? el("code", text) : text));
  return [place ? el("a", { href: addressOf(place) }, subject) : subject, ...rest];
}

function changeRow(row, addressOf) {
  const parts = row.parts.length > 0 && el("details",
    el("summary", `Show all ${numeral(row.parts.length)}`),
    el("ul", row.parts.map((part) => el("li", changeWords(part, addressOf)))));
  return el(row.settled ? "li.settled" : "li", tag(row.severity), el("span.kind", row.kind), el("div", changeWords(row, addressOf), parts));
}

function stepCard(step, addressOf) {
  return el("section.card",
    el("header", el("h2", `${step.old} → ${step.new}`)),
    el("p.about", step.verdict),
    gradually(el("ul.changes"), step.rows, (row) => changeRow(row, addressOf), (row) => 1 + row.parts.length, (button) => el("li", button)));
}
