// Reads the index that site/search.py writes: a part for each month, newest first.
const files = new Map();

async function download(address) {
  const answer = await fetch(new URL(address, import.meta.url));
  if (!answer.ok) throw new Error(`${address}: ${answer.status}`);
  return new Response(answer.body.pipeThrough(new DecompressionStream("gzip"))).json();
}

// The version keeps a browser from mixing the files of two builds.
function fileOf(part, name) {
  const address = `search/${part.month}/${name}.bin?${part.version}`;
  if (!files.has(address)) files.set(address, download(address));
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

async function storiesWith(phrase, part) {
  const [first, ...rest] = await Promise.all(phrase.map((forms) => placesOf(forms, part)));
  const goesOn = (story, start) => rest.every((places, n) => places.get(story)?.includes(start + n + 1));
  return new Set([...first.keys()].filter((story) => first.get(story).some((start) => goesOn(story, start))));
}

async function hitsIn(part, phrases) {
  const [first, ...rest] = await Promise.all(phrases.map((phrase) => storiesWith(phrase, part)));
  const numbers = [...first].filter((story) => rest.every((stories) => stories.has(story)));
  return numbers.sort((one, other) => other - one).map((number) => ({ part, number }));
}

// For each month, a promise of the stories that have every phrase. They are newest first.
export async function find(phrases) {
  const answer = await fetch(new URL("search/parts.json", import.meta.url), { cache: "no-cache" });
  return (await answer.json()).map((part) => hitsIn(part, phrases));
}

export async function storyOf({ part, number }) {
  const rows = await fileOf(part, `texts-${Math.floor(number / part.stories_a_file)}`);
  const [url, day, coverage, headline, ...lines] = rows[number % part.stories_a_file];
  return { url: new URL(`../${url}`, import.meta.url), day, coverage, headline, lines };
}
