// The site's own words, for the scripts. site/scripts.py writes the ones that they use.
import { LOCALE, MESSAGES } from "./site-words.js";

export function say(key, count) {
  const message = MESSAGES[key];
  const form = count === 0 && message.none ? "none" : new Intl.PluralRules(LOCALE).select(count);
  const text = typeof message === "string" ? message : (message[form] ?? message.other);
  return count === undefined ? text : text.replace("{n}", count.toLocaleString(LOCALE));
}
