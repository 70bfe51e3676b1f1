// On a phone the strip of categories scrolls. This brings the current one in among its neighbours.
{
  const before = document.querySelector(".sections [aria-current]")?.previousElementSibling;
  if (before) before.parentElement.scrollLeft = before.offsetLeft - before.parentElement.offsetLeft;
}
