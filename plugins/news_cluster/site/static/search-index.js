// Reads the index that site/search.py writes: a part for each month, newest first.
const files = new Map();
const IN_HEADLINE = 2;

async function download(address) {
  const answer = await fetch(new URL(address, import.meta.url));
  if (!answer.ok) throw new Error(`${address}: ${answer.status}`);
  return new Response(answer.body.pipeThrough(new DecompressionStream("gzip"))).json();
}

// The version is in the name, so a file of an earlier build is gone, and never mistaken for this one's.
function fileOf(part, name) {
  const address = `search/${part.month}/${part.version}_${name}.bin`;
  if (!files.has(address)) files.set(address, download(address));
  files.get(address).catch(() => files.delete(address));
  return files.get(address);
}

// A map from each story that has one of a word's forms to its places there.
async function placesOf(forms, part) {
  const places = new Map();
  for (const form of forms) {
    const key = [...form].slice(0, 3).reduce((sum, letter) => sum * 131 + letter.codePointAt(0), 0);
    const words = await fileOf(part, `words-${key % part.files}`);
    const uses = Object.hasOwn(words, form) ? words[form] : [];
    let story = 0;
    for (let n = 0; n < uses.length; n += 2) {
      story += uses[n];
      if (!places.has(story)) places.set(story, []);
      places.get(story).push(uses[n + 1]);
    }
  }
  return places;
}

// A map from each story that has the term to how well it has it: often, and in the headline.
async function storiesWith(term, part) {
  const scores = new Map();
  for (const phrase of term.phrases) {
    const [first, ...rest] = await Promise.all(phrase.map((forms) => placesOf(forms, part)));
    for (const [story, places] of first) {
      const goesOn = (start) => rest.every((others, n) => others.get(story)?.includes(start + n + 1));
      const starts = places.filter((start) => goesOn(start) && (start < 0 || !term.inHeadline));
      const isInHeadline = starts.some((start) => start < 0);
      if (starts.length) scores.set(story, Math.log2(1 + starts.length) + (isInHeadline ? IN_HEADLINE : 0));
    }
  }
  return scores;
}

async function matching(node, part) {
  if (node.phrases) return storiesWith(node, part);
  if (node.not) {
    const unwanted = await matching(node.not, part);
    return new Map([...Array(part.stories).keys()].filter((story) => !unwanted.has(story)).map((story) => [story, 0]));
  }
  const each = await Promise.all((node.all ?? node.any).map((child) => matching(child, part)));
  const stories = node.all ? [...each[0].keys()].filter((story) => each.every((own) => own.has(story))) : each.flatMap((own) => [...own.keys()]);
  return new Map(stories.map((story) => [story, each.reduce((sum, own) => sum + (own.get(story) ?? 0), 0)]));
}

async function hitsIn(part, query) {
  const hits = [...(await matching(query, part))].map(([number, score]) => ({ part, number, score }));
  return hits.sort((one, other) => other.number - one.number);
}

// For each month, a promise of the stories that match. They are newest first.
export async function find(query) {
  const answer = await fetch(new URL("search/parts.json", import.meta.url), { cache: "no-cache" });
  return (await answer.json()).map((part) => hitsIn(part, query));
}

export async function storyOf({ part, number }) {
  const rows = await fileOf(part, `texts-${Math.floor(number / part.stories_a_file)}`);
  const [url, ids, day, coverage, headline, ...lines] = rows[number % part.stories_a_file];
  return { url: new URL(`../${url}`, import.meta.url), ids, day, coverage, headline, lines };
}
