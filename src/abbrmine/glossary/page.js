"use strict";
// Documents' text reaches the page only as text nodes. The Content-Security-Policy forbids parsing it as HTML.

const CARDS = 50; // drawn at a time, so that the dictionary's size does not slow typing
const EXPANSIONS = 4; // under a short form, before the rest are folded away
const NOTES = {
  defined: "defined in the documents",
  conflicting: "defined in two or more ways",
  undefined: "used, mostly or always, in a meaning that no document defines",
};

const byId = (id) => document.getElementById(id);
const [search, confidence, order, results, more] = ["search", "confidence", "order", "results", "more"].map(byId);
const language = results.dataset.language;
const number = (value) => value.toLocaleString("en");
const count = (value, noun) => `${number(value)} ${noun}${value === 1 ? "" : "s"}`;

// Searching

const fold = (text) => text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").normalize("NFC").toLowerCase()
  .replaceAll("ß", "ss").replaceAll("ς", "σ").replaceAll("’", "'").replace(/[\s\p{Pd}]+/gu, " ");
const shortKey = (text) => fold(text).replace(/[. ]/g, "") || text;

function rows(kind) {
  return [...document.querySelectorAll(`script.${kind}`)].flatMap((block) => {
    block.remove(); // its text would double the memory
    return JSON.parse(block.textContent);
  });
}

function readDefined() {
  const groups = new Map();
  for (const [short, long, score, documents, variants, evidence, share] of rows("entries")) {
    if (!groups.has(short)) groups.set(short, { short, key: shortKey(short), documents: 0, entries: [] });
    const group = groups.get(short);
    const text = fold([long, ...variants].join("|"));
    group.entries.push({ long, score, documents, variants, evidence, share, text });
    group.documents = Math.max(group.documents, documents);
  }
  for (const group of groups.values()) group.entries.sort((a, b) => (b.share ?? 0) - (a.share ?? 0));
  return [...groups.values()];
}

const lists = {
  defined: readDefined(),
  undefined: rows("undefined").map(([short, documents, occurrences, evidence, suggestion, source]) => (
    { short, key: shortKey(short), documents, occurrences, evidence, suggestion, source }
  )),
};
const family = (short) => short.replaceAll(".", "").replace(/(?<=.\p{Lu})s$|(?<=\p{Lu}[SX])es$/u, "");
const unexplained = new Map(lists.undefined.map((group) => [family(group.short), group]));
for (const group of lists.defined) group.documents = Math.max(group.documents, unexplained.get(family(group.short))?.documents ?? 0);
const collator = new Intl.Collator(/^[a-z]{2,3}$/.test(language) ? language : undefined, { numeric: true });
const ORDERS = { used: (a, b) => b.documents - a.documents, alphabet: (a, b) => collator.compare(a.short, b.short) };
const sorted = {};

function ordered(name) {
  if (order.value === "best") return lists[name];
  return (sorted[`${name} ${order.value}`] ??= [...lists[name]].sort(ORDERS[order.value]));
}

/** The groups that match, closest first: the short form itself, its spellings, its parts, and then long forms. */
function matches(name, typed, least) {
  const key = shortKey(typed);
  const singular = /..s$/.test(typed) ? key.replace(/'?s$/, "") : key;
  const words = fold(typed).split(" ").filter(Boolean);
  const mentions = (entry) => words.every((word) => entry.text.includes(word));
  const tiers = [[], [], [], [], [], []];
  for (const group of ordered(name)) {
    const entries = least ? group.entries?.filter((entry) => entry.score >= least) : group.entries;
    if (entries?.length === 0) continue;
    if (!typed || group.short === typed) tiers[0].push({ group, entries });
    else if (group.key === key) tiers[1].push({ group, entries });
    else if (group.key === singular) tiers[2].push({ group, entries });
    else if (group.key.includes(key)) tiers[group.key.startsWith(key) ? 3 : 4].push({ group, entries });
    else if (words.length && entries?.some(mentions)) {
      tiers[5].push({ group, entries, shown: Math.max(EXPANSIONS, entries.findIndex(mentions) + 1) });
    }
  }
  return [].concat(...tiers);
}

// Drawing

function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children);
  return node;
}

/** An element of the documents' own words. Unless told otherwise, browsers draw kanji in Chinese shapes. */
function quoted(tag, className, ...children) {
  const node = element(tag, className, ...children);
  node.lang = language || (/[\u3040-\u30ff]/.test(node.textContent) ? "ja" : "");
  node.dir = "auto";
  return node;
}

function quotation([source, page, sentence, shortStart, shortEnd, longStart, longEnd]) {
  const characters = Array.from(sentence); // the offsets count code points, and strings count UTF-16 units
  const inside = [shortStart, shortEnd, longStart, longEnd].filter((at) => at > 0 && at < characters.length);
  const cuts = [...new Set([0, ...inside, characters.length])].sort((a, b) => a - b);
  const parts = cuts.slice(0, -1).map((at, index) => {
    const text = characters.slice(at, cuts[index + 1]).join("");
    if (shortStart <= at && at < shortEnd) return element("mark", "short", text);
    return longStart <= at && at < longEnd ? element("mark", "long", text) : text;
  });
  const caption = element("figcaption", "", "Source: ", quoted("bdi", "", source));
  if (page !== null) caption.append(`, page ${page}`);
  return element("figure", "", quoted("blockquote", "", ...parts), caption);
}

function folded(className, label, ...children) {
  return element("details", className, element("summary", "", label), ...children);
}

function quotations(evidence) {
  const [first, ...rest] = evidence.map(quotation);
  if (rest.length) return [first, folded("", count(rest.length, "more sentence"), ...rest)];
  return first ? [first] : [];
}

function expansion({ long, score, documents, variants, evidence, share }) {
  const bar = element("span", "bar");
  bar.style.setProperty("--filled", `${score * 100}%`);
  const source = documents || evidence.length ? count(documents, "document") : "added by a reviewer";
  const percentage = share < 0.005 ? "under 1" : Math.round(share * 100);
  const usage = share === null ? "" : ` · share ${percentage}%`;
  const figures = element("p", "figures", bar, `confidence ${score.toFixed(2)} · ${source}${usage}`);
  const item = element("li", "", element("div", "head", quoted("p", "expansion", long), figures));
  const spellings = variants.flatMap((variant) => [" · ", quoted("bdi", "", variant)]).slice(1);
  if (spellings.length) item.append(element("p", "variants", "Also written: ", ...spellings));
  item.append(...quotations(evidence));
  return item;
}

function suggested({ suggestion, source }) {
  if (!suggestion) return [];
  const origin = source === "general" ? "the general dictionary" : source;
  return [element("p", "suggestion", "Suggestion: ", quoted("bdi", "", suggestion), ` (from ${origin})`)];
}

function card({ group, entries, shown = EXPANSIONS }) {
  const body = element("div", "");
  if (entries) {
    const rest = unexplained.get(family(group.short));
    if (rest) {
      const warning = `Most uses, in ${count(rest.documents, "document")}, may mean something that no document defines.`;
      body.append(element("p", "notice", warning), ...suggested(rest));
    }
    body.append(element("ol", "", ...entries.slice(0, shown).map(expansion)));
    if (entries.length > shown) {
      const rest = element("ol", "");
      rest.start = shown + 1;
      const others = folded("others", count(entries.length - shown, "more expansion"), rest);
      others.addEventListener("toggle", () => rest.append(...entries.slice(shown).map(expansion)), { once: true });
      body.append(others);
    }
  } else {
    const uses = `Used ${count(group.occurrences, "time")} in ${count(group.documents, "document")}`;
    body.append(element("p", "figures", uses), ...suggested(group), ...quotations(group.evidence));
  }
  const article = element("article", "", quoted("h2", "", group.short), body);
  article.tabIndex = -1;
  article.setAttribute("aria-label", group.short);
  return article;
}

let found = [];

/** Draw the next cards, and return the first of them. */
function drawMore() {
  const cards = found.slice(results.childElementCount, results.childElementCount + CARDS).map(card);
  results.append(...cards);
  more.hidden = results.childElementCount >= found.length;
  more.textContent = `Show more (${number(found.length - results.childElementCount)} left)`;
  return cards[0];
}

function describe(view, all, typed, least) {
  const matching = typed ? ` matching “${typed}”` : "";
  if (found.length) {
    const expansions = found.reduce((sum, match) => sum + (match.entries?.length ?? 0), 0);
    const ending = expansions ? `, with ${count(expansions, "expansion")}` : "";
    return `${count(found.length, "short form")}${matching}${typed ? "," : ""} ${NOTES[view]}${ending}.`;
  }
  const other = view === "undefined" || all.defined.length ? "defined" : "undefined";
  const hints = [`No short form${matching} is ${NOTES[view]}.`];
  if (least && view !== "undefined") hints.push("Try a lower confidence.");
  if (typed && all[other].length) hints.push(`The list of ${other} short forms has ${number(all[other].length)}.`);
  return hints.join(" ");
}

/** A name in Latin letters and one in another script are a translation, and no conflict. */
const script = ({ long }) => /\p{sc=Latin}{3}/u.test(long);

function update() {
  const [typed, least] = [search.value.trim(), confidence.valueAsNumber];
  const view = document.querySelector("#views :checked").value;
  const defined = matches("defined", typed, least);
  const conflicting = defined.filter(({ entries }) => new Set(entries.map(script)).size < entries.length);
  const all = { defined, conflicting, undefined: matches("undefined", typed, 0) };
  for (const name in all) byId(`count-${name}`).textContent = number(all[name].length);
  found = all[view];
  confidence.disabled = view === "undefined";
  byId("least").textContent = least.toFixed(2);
  byId("status").textContent = describe(view, all, typed, least);
  results.replaceChildren();
  drawMore();
  scrollTo(0, Math.min(scrollY, document.querySelector("header").offsetHeight));
}

// Keys

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  const [typing, current] = [event.target === search, event.target.closest("article")];
  if (event.key === "/" && !(typing && search.value)) {
    search.focus();
    search.select();
  } else if (event.key === "Escape") {
    search.value = "";
    search.focus();
    update();
  } else if (typing && (event.key === "ArrowDown" || event.key === "Enter")) {
    results.firstElementChild?.focus();
  } else if (current && event.key === "ArrowDown") {
    (current.nextElementSibling ?? drawMore())?.focus();
  } else if (current && event.key === "ArrowUp") {
    (current.previousElementSibling ?? search).focus();
  } else if (current === event.target && event.key === "Enter") {
    const folds = [...current.querySelectorAll("details")];
    const open = folds.some((details) => !details.open);
    for (const details of folds) details.open = open;
  } else return;
  event.preventDefault();
}

/** `glossary.html#GDP` links to a search. */
function followLink() {
  try {
    if (location.hash) search.value = decodeURIComponent(location.hash.slice(1));
  } catch {
    search.value = location.hash.slice(1); // a bare %
  }
  update();
}

byId("controls").addEventListener("input", update);
more.addEventListener("click", () => drawMore().focus());
document.addEventListener("keydown", onKey);
addEventListener("hashchange", followLink);
followLink();
