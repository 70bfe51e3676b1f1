// The index holds days, with a section for each story. This shows the stories that have every word.
const form = document.querySelector("#news-search");
const status = document.querySelector("#news-search-status");
const list = document.querySelector("#news-search-results");
const more = document.querySelector("#news-search-more");
const words = form.dataset;
const lang = document.documentElement.lang || undefined;
const BATCH = 20;

const fold = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

function element(name, className, ...children) {
  const node = Object.assign(document.createElement(name), { className });
  node.append(...children);
  return node;
}

// Built from text nodes only, as all of it is a stranger's text.
function snippet(text, from, to, hits) {
  const first = Math.min(...hits.filter((at) => at >= from));
  const start = first < from + 30 || first >= to ? from : first - 10;
  const end = Math.min(to, start + 36);
  const parts = text.slice(start, end).flatMap((word, n) => {
    return [hits.includes(start + n) ? element("mark", "", word) : word, " "];
  });
  return element("p", "excerpt", start > from ? "… " : "", ...parts, end < to ? "…" : "");
}

function result(page, heading, text, end, hits) {
  const [kind, count, filed, anchor] = heading.id.split("_");
  const day = page.meta.title;
  const folder = new URL(`${filed.replaceAll("-", "/")}/`, import.meta.url);
  const link = element("a", "", heading.text);
  link.href = kind === "page" ? `${folder}${anchor}.html` : `${folder}#${anchor}`;
  const date = new Date(`${day}T12:00`).toLocaleDateString(lang, { dateStyle: "long" });
  const covered = (count === "1" ? words.one : words.many).replace(/\d+/, count);
  const body = heading.location + heading.text.split(" ").length;
  const meta = element("p", "meta", `${date} · ${covered}`);
  return element("li", "", meta, element("h2", "", link), snippet(text, body, end, hits));
}

async function* find(query) {
  const terms = query.match(/"[^"]+"|[^\s"]+/g)?.filter((term) => /[\p{L}\p{N}]/u.test(term));
  if (!terms?.length) return;
  // The index is in parts, newest first, and an older part loads only if it is needed.
  const parts = await (await fetch(new URL("pagefind/parts.json", import.meta.url))).json();
  for (const part of parts) yield* findIn(await import(`./pagefind/${part}/pagefind.js`), terms);
}

async function* findIn(pagefind, terms) {
  const searches = await Promise.all(terms.map((t) => pagefind.search(t, { sort: { day: "desc" } })));
  const places = searches.map((found) => new Map(found.results.map((day) => [day.id, day.words])));
  // Failing a word, Pagefind settles for any start of it, down to one letter.
  const starts = terms.map((term) => (term[0] === '"' ? "" : fold(term).match(/[\p{L}\p{N}]{1,3}/u)[0]));
  for (const day of searches[0].results) {
    if (!places.every((found) => found.has(day.id))) continue;
    const page = await day.data();
    const text = page.content.split(" ");
    const headings = page.anchors.filter((anchor) => anchor.element === "h2");
    const found = places.map((at, n) => at.get(day.id).filter((w) => fold(text[w] ?? "").includes(starts[n])));
    for (const [n, heading] of headings.entries()) {
      const end = headings[n + 1]?.location ?? text.length;
      const hits = found.map((at) => at.filter((w) => w >= heading.location && w < end));
      if (hits.every((at) => at.length)) yield result(page, heading, text, end, hits.flat());
    }
  }
}

async function show(results, waiting) {
  status.textContent = words.running;
  more.hidden = true;
  try {
    let next = waiting ?? (await results.next());
    for (let shown = 0; shown < BATCH && !next.done; shown++) {
      list.append(next.value);
      next = await results.next();
    }
    more.hidden = next.done;
    more.onclick = () => show(results, next);
    status.textContent = list.children.length ? "" : words.none;
  } catch {
    status.textContent = words.failed;
  }
}

form.q.value = new URLSearchParams(location.search).get("q") ?? "";
if (form.q.value.trim()) show(find(form.q.value));
else form.q.focus();
