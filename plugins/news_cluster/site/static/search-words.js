// Words as the search index has them. site/search.py splits and folds a text in the same way.
import { NO_PLURALS, PLURALS } from "./search-plurals.js";

const UNSPACED = "\\u0e00-\\u0eff\\u1000-\\u109f\\u1780-\\u17ff\\u3040-\\u30ff\\u3400-\\u9fff";
const RUN = `(?:(?![${UNSPACED}])[\\p{L}\\p{N}])+`;
const WORD = new RegExp(
  `[${UNSPACED}]|${RUN}(?:(?:&|(?<=\\p{Nd})[.,](?=\\p{Nd}))${RUN})*(?:\\+\\+|#(?![\\p{L}\\p{N}_]))?`,
  "gu",
);

// Beyond Latin and Greek a mark makes another letter, not an accented one.
function fold(word) {
  const letters = [...word].map((letter) => {
    const [base] = letter.normalize("NFD");
    return (base < "\u0400" ? base : letter).toLowerCase();
  });
  return letters.join("");
}

export function wordsIn(text) {
  return [...text.matchAll(WORD)].map((match) => {
    return { word: fold(match[0]), start: match.index, end: match.index + match[0].length };
  });
}

// The word with its plurals, or with its singulars.
function formsOf(word) {
  const forms = new Set([word]);
  if (NO_PLURALS.includes(word) || !/\p{L}$/u.test(word)) return [word];
  for (const [singular, plural, before] of PLURALS) {
    for (const [ending, other] of [[singular, plural], [plural, singular]]) {
      const stem = word.slice(0, word.length - ending.length);
      if (word.endsWith(ending) && new RegExp(before).test(stem)) forms.add(stem + other);
    }
  }
  return [...forms].filter((form) => !NO_PLURALS.includes(form));
}

// A story must have each phrase. A phrase is a list of words, and a word a list of its forms.
export function phrasesIn(query) {
  const terms = query.normalize("NFC").replace(/[“”„«»]/g, '"').match(/"[^"]*"?|[^\s"]+/g) ?? [];
  const phrases = terms.map((term) => {
    return wordsIn(term).map(({ word }) => (term[0] === '"' ? [word] : formsOf(word)));
  });
  return phrases.filter((phrase) => phrase.length);
}
