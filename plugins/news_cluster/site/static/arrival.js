// On a day's page, take an old story's address the rest of the way. It is matched by its id alone,
// as its words may have been erased, and on a lean day its story may stand elsewhere.
{
  const storyId = location.hash.match(/[#-]([0-9a-f]{12})$/);
  const anchor = storyId && document.querySelector(`[id$="${storyId[1]}"]`);
  if (anchor) {
    const story = anchor.closest("li, article");
    const url = "moved" in story.dataset ? story.querySelector("a").href : `#${story.id}`;
    if (url !== location.hash) location.replace(url);
  } else if (storyId) {
    document.querySelector("#news-not-here").hidden = false;
  }
}
