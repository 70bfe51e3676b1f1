// The search page.
import { element } from "./element.js";
import { say } from "./messages.js";
import { parse, wantedTerms } from "./query.js";
import { find, storyOf } from "./search-index.js";
import { spansOf, wordsIn } from "./words.js";

const form = document.querySelector("#news-search");
const status = document.querySelector("#news-search-status");
const advice = document.querySelector("#news-search-advice");
const list = document.querySelector("#news-search-results");
const more = document.querySelector("#news-search-more");
const BATCH = 20;

const asked = new URLSearchParams(location.search);
const typed = asked.get("q") ?? "";
const order = asked.get("order") === "best" ? "best" : "newest";
const query = parse(typed);
const terms = query ? wantedTerms(query) : [];

function spansIn(text, wanted) {
  const words = wordsIn(text);
  return wanted.flatMap((term) => term.phrases).flatMap((phrase) => spansOf(phrase, words));
}

function marked(text) {
  const nodes = [];
  let done = 0;
  for (const { start, end } of spansIn(text, terms).sort((one, other) => one.start - other.start)) {
    if (end <= done) continue;
    const from = Math.max(start, done);
    nodes.push(text.slice(done, from), element("mark", {}, text.slice(from, end)));
    done = end;
  }
  return [...nodes, text.slice(done)];
}

// A line for each term that the headline lacks, or else the story's first line.
function linesToShow(story) {
  const lacking = terms.filter((term) => !spansIn(story.headline, [term]).length);
  const lines = lacking.map((term) => story.lines.find((line) => spansIn(line, [term]).length)).filter(Boolean);
  return lines.length ? [...new Set(lines)] : story.lines.slice(0, 1);
}

function result(story) {
  const date = new Date(`${story.day}T12:00`).toLocaleDateString(form.dataset.lang, { dateStyle: "long" });
  // A day's note has no coverage.
  const meta = element("p", { className: "meta" }, story.coverage ? `${date} · ${say("covered_by", story.coverage)}` : date);
  const heading = element("h2", { dir: "auto" }, element("a", { href: story.url }, ...marked(story.headline)));
  const lines = linesToShow(story).map((line) => element("p", { className: "excerpt" }, element("bdi", {}, ...marked(line))));
  const item = element("li", {}, meta, heading, ...lines);
  if (story.ids) item.dataset.story = story.ids;
  return item;
}

// The newest results need not wait for the oldest months.
async function firstHits(months, count) {
  let hits = [];
  for (const month of months) {
    if (order === "newest" && hits.length > count) break;
    hits = hits.concat(await month);
  }
  return order === "best" ? hits.sort((one, other) => other.score - one.score) : hits;
}

async function adviseOn() {
  const counts = await Promise.all(terms.map(async (term) => (await Promise.all(await find(term))).flat().length));
  const unknown = terms.filter((_, n) => !counts[n]).map((term) => term.written);
  const known = terms.filter((_, n) => counts[n]).map((term) => term.written).join(" OR ");
  if (unknown.length) advice.append(say("search_unknown").replace("{words}", () => unknown.join(", ")), " ");
  const link = element("a", { href: `?${new URLSearchParams({ q: known })}` }, known);
  advice.append(...(known && known !== typed ? [say("search_try"), " ", link] : [say("search_fewer")]));
}

// It starts from the index as it is now, since the site may have been deployed again meanwhile.
async function show(count) {
  const months = query ? await find(query) : [];
  const every = Promise.all(months);
  every.catch(() => {}); // it is awaited below, unless a failure comes first
  const hits = await firstHits(months, count);
  const stories = await Promise.all(hits.slice(0, count).map(storyOf));
  list.replaceChildren(...stories.map(result));
  more.hidden = hits.length <= count;
  history.replaceState({ ...history.state, count }, "");
  document.dispatchEvent(new Event("news-stories"));
  const total = (await every).flat().length;
  status.textContent = total ? say("stories", total) : say("search_none");
  return total;
}

function fail() {
  status.textContent = say("search_failed");
}

async function search() {
  status.textContent = say("search_running");
  const { count = BATCH, scrolled } = history.state ?? {};
  const total = await show(count).catch(() => show(count));
  if (scrolled) scrollTo({ top: scrolled, behavior: "instant" });
  if (!total) await adviseOn();
}

more.onclick = async () => {
  const shown = list.children.length;
  await show(shown + BATCH).catch(fail);
  list.children[shown]?.querySelector("a").focus({ preventScroll: true });
};
// For Back. The browser would look for the place before the results are there.
list.onclick = () => history.replaceState({ ...history.state, scrolled: scrollY }, "");
for (const choice of form.order) choice.onclick = () => form.q.value && form.submit();

// After Back, a browser shows the page as it was left, with the next query in the box.
function fillIn() {
  form.q.value = typed;
  form.order.value = order;
}
addEventListener("pageshow", (event) => event.persisted && fillIn());
if (typed) fillIn();
if (typed.trim()) search().catch(fail);
else form.q.focus();
