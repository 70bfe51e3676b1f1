// What a word is, and when two are the same. query_words.py has the same steps, and says why.
import { INITIALS, JOINERS, LOOSE_SIGNS, NO_PLURALS, PLAIN, PLURALS, WORD } from "./word-rules.js";

// Beyond Latin and Greek a mark makes another letter, not an accented one.
function plain(word) {
  const letters = [...word.normalize("NFKC")].map((letter) => {
    const [base] = letter.normalize("NFD");
    const small = (base < "\u0400" ? base : letter).toLowerCase();
    return PLAIN[small] ?? small;
  });
  return letters.join("");
}

function keysOf(written) {
  let key = plain(written);
  if (new RegExp(INITIALS).test(key)) key = key.replaceAll(".", "");
  return [...new Set([key, key.replace(new RegExp(LOOSE_SIGNS, "g"), "")])];
}

// The words, with those that hyphens or apostrophes join in one list.
function runsIn(text) {
  const runs = [];
  for (const match of text.matchAll(new RegExp(WORD, "gu"))) {
    const word = { keys: keysOf(match[0]), start: match.index, end: match.index + match[0].length };
    const before = runs.at(-1)?.at(-1);
    if (before && JOINERS.includes(text.slice(before.end, word.start)) && word.keys[0] !== "s") runs.at(-1).push(word);
    else runs.push([word]);
  }
  return runs;
}

const whole = (run) => run.map((word) => word.keys[0]).join("");

export function wordsIn(text) {
  return runsIn(text).flatMap((run) => run.map((word) => ({ ...word, keys: [...word.keys, whole(run)] })));
}

function formsOf(word, isName) {
  const forms = new Set([word]);
  if (NO_PLURALS.includes(word) || !/\p{L}$/u.test(word)) return [word];
  for (const [singular, plural, before] of PLURALS) {
    for (const [ending, other] of [[singular, plural], [plural, singular]].slice(0, isName ? 1 : 2)) {
      const stem = word.slice(0, word.length - ending.length);
      if (word.endsWith(ending) && new RegExp(before).test(stem)) forms.add(stem + other);
    }
  }
  return [...forms].filter((form) => !NO_PLURALS.includes(form));
}

// The ways in which a term may be written. Each is a list of words, and a word a list of its forms.
export function phrasesFor(term, isExact) {
  const runs = runsIn(term);
  const isName = (word) => /\p{Lu}/u.test(term[word.start]) && term !== term.toUpperCase();
  const forms = (key, word) => (isExact ? [key] : formsOf(key, isName(word)));
  const apart = runs.flat().map((word) => forms(word.keys[0], word));
  const joined = runs.map((run) => forms(whole(run), run[0]));
  return (joined.length < apart.length ? [apart, joined] : [apart]).filter((phrase) => phrase.length);
}

// Where the phrase stands in the text that has these words.
export function spansOf(phrase, words) {
  return words.flatMap(({ start }, at) => {
    const matches = phrase.every((forms, n) => words[at + n]?.keys.some((key) => forms.includes(key)));
    return matches ? [{ start, end: words[at + phrase.length - 1].end }] : [];
  });
}
