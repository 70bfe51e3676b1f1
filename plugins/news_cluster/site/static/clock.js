// A static page cannot know when it is read. This keeps ages true, and says when updates have stopped.
// The block keeps its names apart from those of a theme's scripts.
{
  const HOUR = 3_600_000;

  for (const time of document.querySelectorAll("time[data-age]")) {
    const format = new Intl.RelativeTimeFormat(time.closest("[lang]")?.lang || undefined);
    const hours = (Date.now() - Date.parse(time.dateTime)) / HOUR;
    const [count, unit] = hours < 1 ? [hours * 60, "minute"] : hours < 24 ? [hours, "hour"] : [hours / 24, "day"];
    if (hours > 0) time.textContent = format.format(-Math.max(1, Math.floor(count)), unit);
  }

  for (const notice of document.querySelectorAll(".stale[data-updated]")) {
    if (Date.now() - Date.parse(notice.dataset.updated) > notice.dataset.hours * HOUR) notice.hidden = false;
  }
}
