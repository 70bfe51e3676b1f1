// What this browser remembers of its reader. None of it leaves the browser.
const KEY = `news-cluster ${new URL(".", import.meta.url).pathname}`; // a host may have several sites
const NEW_VISIT_AFTER = 30 * 60_000;
const MOST_STORIES = 2000;

function blank() {
  return {
    // `counts` has each story that was on a page, with its number of sources.
    now: { counts: [], newest: 0, day: "", updated: "" },
    before: null, // the same, at the end of the last visit
    active: 0,
    opened: [],
    hidesOpened: false,
    muted: { words: [], outlets: [], categories: [] },
  };
}

export function recall() {
  try {
    return { ...blank(), ...JSON.parse(localStorage.getItem(KEY)) };
  } catch {
    return blank();
  }
}

// It reads first, as another tab may have written. Returns whether the browser keeps anything.
export function remember(change) {
  const memory = recall();
  change(memory);
  memory.opened = [...new Set(memory.opened)].slice(-MOST_STORIES);
  memory.now.counts = memory.now.counts.slice(-MOST_STORIES);
  try {
    localStorage.setItem(KEY, JSON.stringify(memory));
    return true;
  } catch {
    return false;
  }
}

export function forget() {
  remember((memory) => Object.assign(memory, blank()));
}

// A visit ends with a pause, or when the front page has been built again. Only that page has `front`.
export function arrive(front) {
  return remember((memory) => {
    const isRebuilt = front && memory.now.updated && front.updated !== memory.now.updated;
    if (memory.active && (isRebuilt || Date.now() - memory.active > NEW_VISIT_AFTER)) memory.before = memory.now;
    memory.now = { ...memory.now, ...front };
    memory.active = Date.now();
  });
}

export function noteShown(stories) {
  remember(({ now }) => {
    const counts = new Map(now.counts);
    for (const { ids, count, since } of stories) {
      const most = Math.max(count, counts.get(ids[0]) ?? 0);
      counts.delete(ids[0]); // so that the ones last seen are kept longest
      counts.set(ids[0], most);
      now.newest = Math.max(now.newest, since || 0);
    }
    now.counts = [...counts];
  });
}

export function onChangeElsewhere(react) {
  addEventListener("storage", (event) => event.key === KEY && react());
}
