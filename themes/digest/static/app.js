// Starts the worker that keeps pages for reading offline, and has it catch up on every page.
{
  const { worker, scope, front } = document.currentScript.dataset;
  const workers = navigator.serviceWorker;

  async function start() {
    const [script, wanted] = [worker, scope].map((url) => new URL(url, location).href);
    // At a host's root it would stand before every other site there.
    const within = wanted === `${location.origin}/` ? `${wanted}news/` : wanted;
    const other = await workers.getRegistration(within);
    // A scope has one worker, and the owner's own must not lose its place.
    if (other?.scope === within && other.active && other.active.scriptURL !== script) return;
    const registration = await workers.register(script, { scope: within });
    const starting = registration.active ?? registration.waiting ?? registration.installing;
    workers.onmessage = () => (document.documentElement.dataset.kept = "");
    starting.postMessage("keep up");
  }

  if (workers) start().catch(() => {});
  // The home page lies outside the app, and may be out of the worker's reach.
  if (matchMedia("(display-mode: standalone)").matches || !navigator.onLine) document.querySelector(".brand a").href = front;
}
