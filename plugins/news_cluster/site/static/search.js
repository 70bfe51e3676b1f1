// The search page. Results are built from text nodes only, as all of it is a stranger's text.
import { find, storyOf } from "./search-index.js";
import { phrasesIn, wordsIn } from "./search-words.js";

const form = document.querySelector("#news-search");
const status = document.querySelector("#news-search-status");
const list = document.querySelector("#news-search-results");
const more = document.querySelector("#news-search-more");
const messages = form.dataset;
const lang = messages.lang || document.documentElement.lang || undefined;
const BATCH = 20;

function element(name, className, ...children) {
  const node = Object.assign(document.createElement(name), { className });
  node.append(...children);
  return node;
}

function counted(count, one, many) {
  return ((count === 1 ? one : many) ?? "0").replace(/\d+/, count.toLocaleString(lang));
}

// Where the phrase stands in the text.
function spansOf(phrase, text) {
  const words = wordsIn(text);
  return words.flatMap(({ start }, at) => {
    const matches = phrase.every((forms, n) => forms.includes(words[at + n]?.word));
    return matches ? [{ start, end: words[at + phrase.length - 1].end }] : [];
  });
}

function marked(text, phrases) {
  const spans = phrases.flatMap((phrase) => spansOf(phrase, text));
  const nodes = [];
  let done = 0;
  for (const { start, end } of spans.sort((one, other) => one.start - other.start)) {
    if (end <= done) continue;
    const from = Math.max(start, done);
    nodes.push(text.slice(done, from), element("mark", "", text.slice(from, end)));
    done = end;
  }
  return [...nodes, text.slice(done)];
}

// A line for each phrase that the headline lacks, or else the story's first line.
function linesToShow(story, phrases) {
  const lacking = phrases.filter((phrase) => !spansOf(phrase, story.headline).length);
  const lines = lacking.map((phrase) => story.lines.find((line) => spansOf(phrase, line).length));
  return lacking.length ? [...new Set(lines.filter(Boolean))] : story.lines.slice(0, 1);
}

function result(story, phrases) {
  const link = element("a", "", ...marked(story.headline, phrases));
  link.href = story.url;
  const date = new Date(`${story.day}T12:00`).toLocaleDateString(lang, { dateStyle: "long" });
  // A day's note has no coverage.
  const covered = story.coverage ? ` · ${counted(story.coverage, messages.one, messages.many)}` : "";
  const meta = element("p", "meta", date + covered);
  const lines = linesToShow(story, phrases).map((line) => element("p", "excerpt", ...marked(line, phrases)));
  return element("li", "", meta, element("h2", "", link), ...lines);
}

// The first results need not wait for the oldest months.
async function showMore(months, phrases) {
  more.hidden = true;
  const shown = list.children.length;
  let hits = [];
  for (const month of months) {
    if (hits.length > shown + BATCH) break;
    hits = hits.concat(await month);
  }
  const stories = await Promise.all(hits.slice(shown, shown + BATCH).map(storyOf));
  list.append(...stories.map((story) => result(story, phrases)));
  more.hidden = hits.length <= shown + BATCH;
}

function fail() {
  status.textContent = messages.failed;
}

async function search(query) {
  status.textContent = messages.running;
  const phrases = phrasesIn(query);
  const months = phrases.length ? await find(phrases) : [];
  more.onclick = () => showMore(months, phrases).catch(fail);
  const [hits] = await Promise.all([Promise.all(months), showMore(months, phrases)]);
  const count = hits.flat().length;
  status.textContent = count ? counted(count, messages.oneStory, messages.manyStories) : messages.none;
}

const query = new URLSearchParams(location.search).get("q") ?? "";
// After Back, a browser shows the page as it was left, with the next query in the box.
addEventListener("pageshow", () => (form.q.value = query));
form.autocomplete = "off";
form.q.value = query;
if (query.trim()) search(query).catch(fail);
else form.q.focus();
