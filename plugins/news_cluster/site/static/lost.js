// A story's address is gone for one of two reasons. Its words were erased, and its page is now
// under its id alone. Or it is old enough that it has no page, and its day's page holds it.
// Some hosts drop the .html from the address that a reader sees, and so shares.
{
  const story = location.pathname.match(
    /^(.*\/news\/\d{4}\/\d\d\/\d\d\/)((?:[a-z0-9-]+-)?([0-9a-f]{12}))(?:\.html)?$/,
  );
  if (story) {
    const [, folder, anchor, id] = story;
    const day = location.origin + folder;
    fetch(`${day}${id}.html`, { method: "HEAD" })
      .then((answer) => answer.ok, () => false)
      .then((exists) => location.replace(exists ? `${day}${id}.html` : `${day}#${anchor}`));
  }
}
