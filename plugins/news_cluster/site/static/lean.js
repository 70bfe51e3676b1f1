// On a lean day, take an old story's address the rest of the way. It is matched by its id alone,
// as its words may have been erased, and its story may stand on another day.
{
  const storyId = location.hash.match(/[0-9a-f]{12}$/);
  const anchor = storyId && document.querySelector(`[id$="${storyId[0]}"]`);
  if (anchor) {
    const line = anchor.closest("li");
    const url = "moved" in line.dataset ? line.querySelector("a").href : `#${line.id}`;
    if (url !== location.hash) location.replace(url);
  }
}
