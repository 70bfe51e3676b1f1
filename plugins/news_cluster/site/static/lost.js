// An older story with one source has no page of its own; its day's page holds it.
const story = location.pathname.match(/^(.*\/news\/\d{4}\/\d\d\/\d\d\/)([a-z0-9-]+)\.html$/);
if (story) location.replace(`${location.origin}${story[1]}#${story[2]}`);
