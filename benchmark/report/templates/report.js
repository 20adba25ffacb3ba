"use strict";
// All text reaches the page as text nodes. Only one page of questions is ever built at a time.
const PAGE = 40;
const byId = (id) => document.getElementById(id);
const { kind, entrants, stages, questions } = JSON.parse(byId("index").textContent);
const [RIGHT, WRONG] = kind === "recall" ? ["In context", "Missing"] : ["Right", "Wrong"];
const OUTCOMES = { right: `✓ ${RIGHT}`, wrong: `✗ ${WRONG}`, unscored: "? Unscored", none: "Does not apply" };

let parsedDetails;
const details = () => (parsedDetails ??= JSON.parse(byId("details").textContent));

function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children.filter(Boolean));
  return node;
}

function fold(label, contents) {
  const node = element("details", "", element("summary", "", label));
  node.addEventListener("toggle", () => node.append(...contents()), { once: true });
  return node;
}

function sources(label, cited) {
  const show = ([id, line]) =>
    line === null
      ? element("p", "aside", `${id} (no text for this id)`)
      : element("div", "", element("p", "aside", id), element("pre", "", details().lines[line]));
  return cited.length > 0 && fold(`${label} (${cited.length})`, () => cited.map(show));
}

function context(position) {
  if (position === undefined) return null;
  if (position < 0) return element("p", "aside", "The context is in results.jsonl.");
  const text = () => details().contexts[position].map((line) => details().lines[line]).join("\n");
  return fold("Context", () => [element("pre", "", text())]);
}

function answerCard(answer) {
  const { name, trials } = entrants[answer.entrant];
  const notes = answer.blame ? [["Blame", stages[answer.blame]], ...answer.notes] : answer.notes;
  return element(
    "div", `answer ${answer.outcome}`,
    element("h4", "", trials > 1 ? `${name}, trial ${answer.trial}` : name, element("span", "", OUTCOMES[answer.outcome])),
    answer.text !== undefined && (answer.text.trim() ? element("p", "text", answer.text) : element("p", "aside", "(blank)")),
    ...notes.map(([label, note]) => element("p", "aside", element("b", "", `${label}: `), note)),
    sources(kind === "recall" ? "Sources" : "Cited sources", answer.cited),
    context(answer.context),
  );
}

function questionCard(question) {
  return element(
    "article", "",
    element("h3", "", question.text),
    element("div", "aside", question.id, ...question.tags.map((tag) => element("span", "tag", tag))),
    question.expected && element("p", "", element("b", "", "Key: "), question.expected),
    sources("Gold sources", question.gold),
    element("div", "answers", ...question.answers.map(answerCard)),
  );
}

// Each test is asked of the chosen entrant's answers, and is given the whole question as well.
const has = (question, outcome) => question.answers.some((answer) => answer.outcome === outcome);
const TESTS = new Map([
  [WRONG, (answer) => answer.outcome === "wrong"],
  [RIGHT, (answer) => answer.outcome === "right"],
  [`${WRONG}, where another is not`, (answer, question) => answer.outcome === "wrong" && has(question, "right")],
  [`${RIGHT}, where another is not`, (answer, question) => answer.outcome === "right" && has(question, "wrong")],
  ["Unscored", (answer) => answer.outcome === "unscored"],
  ["Judge and rules disagree", (answer) => answer.disputed],
  ...Object.entries(stages).map(([stage, label]) => [`Blame: ${label}`, (answer) => answer.blame === stage]),
]);

const searchable = (question) =>
  (question.searchable ??= [question.id, question.text, question.expected, ...question.answers.map((a) => a.text)]
    .join("\n").toLowerCase());

let matches = [];

function showMore() {
  const shown = byId("list").childElementCount;
  byId("list").append(...matches.slice(shown, shown + PAGE).map(questionCard));
  byId("more").hidden = shown + PAGE >= matches.length;
}

function filter() {
  const words = byId("search").value.toLowerCase().split(/\s+/).filter(Boolean);
  const [tag, entrant] = [byId("tag").value, byId("entrant").value];
  const test = TESTS.get(byId("outcome").value) ?? (() => true);
  matches = questions.filter((question) =>
    (!tag || question.tags.includes(tag)) &&
    question.answers.some((answer) => (!entrant || answer.entrant === Number(entrant)) && test(answer, question)) &&
    words.every((word) => searchable(question).includes(word)));
  byId("count").textContent = `${matches.length.toLocaleString("en")} of ${questions.length.toLocaleString("en")}`;
  byId("list").replaceChildren();
  showMore();
}

for (const tag of [...new Set(questions.flatMap((question) => question.tags))].sort()) {
  byId("tag").add(new Option(tag, tag));
}
for (const [label, test] of TESTS) {
  const applies = questions.some((question) => question.answers.some((answer) => test(answer, question)));
  if (applies) byId("outcome").add(new Option(label, label));
}
entrants.forEach(({ name }, position) => byId("entrant").add(new Option(name, position)));
byId("filters").addEventListener("input", filter);
byId("more").addEventListener("click", showMore);
filter();
