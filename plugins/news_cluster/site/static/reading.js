// Makes a page its reader's own: it marks what is new, dims what was opened and hides what is muted.
import { choicesPanel } from "./choices.js";
import { element } from "./element.js";
import { arrive, noteShown, onChangeElsewhere, recall, remember } from "./memory.js";
import { say } from "./messages.js";
import { phrasesFor, spansOf, wordsIn } from "./words.js";

const AWAY = 40 * 3_600_000;
const NESTED = "[data-story] [data-story]";
const dateline = document.querySelector(".dateline[data-day]"); // only the front page has it
const catchUpFrom = document.querySelector(".catch-up") && new URLSearchParams(location.search).get("since");
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const read = new WeakMap();

function storyIn(node) {
  if (!read.has(node)) {
    const { story, thisStory, count = 1, since, outlet, category } = node.dataset;
    const own = (part) => part.closest("[data-story]") === node;
    const headline = all("h2, h3, :scope > a, :scope > div > a", node).find(own);
    const texts = [headline, ...all(".excerpt", node).filter(own)].map((part) => part?.textContent ?? "");
    read.set(node, { node, ids: (story ?? thisStory).split(" "), count: +count, since: +since, outlet, category, texts });
  }
  return read.get(node);
}

function hasWords(story, phrases) {
  story.words ??= story.texts.map(wordsIn);
  return phrases.some((phrase) => story.words.some((words) => spansOf(phrase, words).length));
}

function testFor(kind, entry) {
  if (kind !== "words") return (story) => (kind === "outlets" ? story.outlet : story.category) === entry;
  const phrases = phrasesFor(entry.replace(/["“”]/g, ""), /^["“]/.test(entry));
  return (story) => hasWords(story, phrases);
}

// "new", "grown" or nothing. Off the front page, a story is not new only because its page was not looked at.
function newsOf(story, before, counts) {
  const known = Math.max(...story.ids.map((id) => counts.get(id) ?? 0));
  if (known) return story.count > known ? ["grown", say("gained_since", story.count - known)] : [];
  return before && (dateline || story.since > before.newest) ? ["new", say("new")] : [];
}

function mark({ node }, kind, text) {
  const meta = all(".meta", node).find((each) => each.closest("[data-story]") === node && !each.closest(".editors-note"));
  meta?.querySelector(".news-mark")?.remove();
  if (text) meta?.prepend(element("span", { className: `news-mark is-${kind}` }, text));
}

// A heading or a list with nothing left under it goes too.
function hideEmptyParts(isShown) {
  for (const part of all(".catch-up, .quick, .related, .card:has(> .topic)")) {
    part.classList.toggle("news-hidden", !all("[data-story]", part).some(isShown));
  }
  for (const heading of all(".ranked > .rubric")) {
    let next = heading.nextElementSibling;
    while (next?.matches(".card.news-hidden")) next = next.nextElementSibling;
    heading.classList.toggle("news-hidden", !next?.matches(".card"));
  }
}

let reserve;
// The cards that come after the front page's, which are fetched only if a reader has hidden some.
async function fetchReserve() {
  const { href } = document.querySelector("#news-more");
  const page = new DOMParser().parseFromString(await (await fetch(href, { cache: "no-cache" })).text(), "text/html");
  const present = new Set(all("[data-story]").flatMap((node) => storyIn(node).ids));
  const cards = all(".card[data-story]", page).filter((card) => !storyIn(card).ids.some((id) => present.has(id)));
  for (const link of cards.flatMap((card) => all("a[href]", card))) link.href = new URL(link.getAttribute("href"), href);
  for (const card of cards) card.classList.add("news-reserve", "news-hidden");
  const ranked = document.querySelector(".ranked");
  if (ranked.querySelector(":scope > .rubric")) ranked.append(element("h2", { className: "rubric" }, say("more_stories")));
  ranked.append(...cards);
  render();
}

// Another tab's change is not answered with a change, or two tabs could go on for ever.
function render({ isOwnTab = true } = {}) {
  const { before, opened, hidesOpened, muted } = recall();
  const [counts, openedIds] = [new Map(before?.counts), new Set(opened)];
  const tests = Object.entries(muted).flatMap(([kind, own]) => own.map((entry) => testFor(kind, entry)));
  const stories = all("[data-story]").map(storyIn);
  const shown = new Set();
  let [fresh, hidden, room] = [0, 0, 0];
  for (const story of stories) {
    const { node } = story;
    const [news, text] = newsOf(story, before, counts);
    const isOpened = story.ids.some((id) => openedIds.has(id));
    // What a reader has searched for, or come for by its address, is never hidden.
    const mayHide = choices && !node.matches(":target, :has(:target)");
    const isUnwanted = mayHide && (tests.some((test) => test(story)) || (hidesOpened && isOpened && news !== "grown"));
    const isReserve = Boolean(node.closest(".news-reserve"));
    const isCaughtUp = catchUpFrom && (node.closest(".catch-up").dataset.day < catchUpFrom || (news !== "grown" && story.ids.some((id) => counts.has(id))));
    let isShown = !isCaughtUp && (!isUnwanted || (!isReserve && choices.showsHidden()));
    if (node.matches(NESTED)) isShown &&= shown.has(node.parentElement.closest("[data-story]"));
    else if (isReserve) isShown &&= room > 0 && room-- > 0;
    else if (!isShown && node.matches(".ranked > .card")) room += 1;
    if (isShown) shown.add(node);
    hidden += Boolean(isUnwanted && !isReserve && !isCaughtUp);
    fresh += isShown && news === "new" && !isOpened;
    node.classList.toggle("news-hidden", !isShown);
    node.classList.toggle("news-opened", isOpened);
    if (isOpened && news !== "grown") mark(story, "opened", say("opened"));
    else mark(story, news, text);
  }
  hideEmptyParts((node) => shown.has(node));
  const own = stories.filter(({ node }) => !node.closest(".news-reserve") || shown.has(node));
  choices?.renew({ stories: own, fresh, hidden, hiddenBy: (kind, entry) => own.filter(testFor(kind, entry)).length });
  if (room > 0 && document.querySelector("#news-more")) reserve ??= fetchReserve().catch(() => (reserve = undefined));
  if (isOwnTab) noteShown(own.filter(({ node }) => node.closest(".edition, .catch-up") && shown.has(node)));
}

function noteOpening({ target }) {
  const link = target.closest("a[href]");
  const node = link?.closest("[data-story]");
  if (!node || /\/news\/(category|subject)\//.test(link.pathname)) return;
  remember((memory) => memory.opened.push(...storyIn(node).ids));
  node.classList.add("news-opened"); // and no more, or it might vanish from under the reader's finger
}

function offerCatchUp() {
  const { before, now } = recall();
  if (!before?.day || Date.parse(now.updated) - Date.parse(before.updated) < AWAY) return;
  const days = Math.round((Date.parse(now.day) - Date.parse(before.day)) / 86_400_000);
  const link = element("a", { href: new URL(`catch-up/?since=${before.day}`, import.meta.url) }, say("catch_up_link"));
  dateline.after(element("p", { className: "news-away" }, `${say("away", days)} `, link));
}

const thisStory = document.querySelector("[data-this-story]");
const first = document.querySelector(".edition, .catch-up, .top-ten, [data-story]");
const canRemember = arrive(dateline && { day: dateline.dataset.day, updated: dateline.dataset.updated });
const choices = canRemember && first && !thisStory && !document.querySelector("#news-search") ? choicesPanel(render) : null;

if (canRemember) {
  if (choices) {
    // Above the list, and above the heading of its first part.
    const list = first.closest(".lines, .card") ?? first;
    (list.previousElementSibling?.matches(".rubric") ? list.previousElementSibling : list).before(choices.panel);
  }
  if (thisStory) {
    remember((memory) => memory.opened.push(...storyIn(thisStory).ids));
    noteShown([storyIn(thisStory)]);
  }
  if (dateline) offerCatchUp();
  render();
  for (const name of ["click", "auxclick"]) addEventListener(name, noteOpening);
  addEventListener("pageshow", (event) => event.persisted && render());
  addEventListener("hashchange", render);
  document.addEventListener("news-stories", render);
  onChangeElsewhere(() => render({ isOwnTab: false }));
}
