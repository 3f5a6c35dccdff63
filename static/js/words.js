// The scripts' sentences, in the page's language. The server sends them all, by code.

const known = {};
let plurals;

export function learnWords(sentences) {
  Object.assign(known, sentences);
  plurals = new Intl.PluralRules(locale());
}

/** For dates and lists. */
export const locale = () => known.locale;

/** Fills in a sentence. A noun may carry its gender, as in "reina|2", and `{card:el|la}` agrees with it. */
export function words(code, facts = {}) {
  const forms = known[code] ?? code;
  const text = typeof forms === "string" ? forms : (forms[plurals.select(facts.count)] ?? forms.other);
  return text.replace(/\{(\w+)(?::([^}]*))?\}/g, (_, key, agreeing) => {
    const [fact, gender = 1] = String(facts[key]).split("|");
    return agreeing ? agreeing.split("|")[gender - 1] : fact;
  });
}

export const listed = (items) => new Intl.ListFormat(locale()).format(items);

/** Whole sentences, one after another. */
export const together = (...sentences) => sentences.filter(Boolean).join(" ");

/** Whether the player has switched language, in another tab or on another device. */
export const isInOtherLanguage = (element) => element.lang !== document.documentElement.lang;

/** A day, given as YYYY-MM-DD, as "25 Dec"; with `year`, as "25 Dec 2026". */
export function dayInWords(day, year) {
  return new Date(`${day}T12:00`).toLocaleDateString(locale(), { year, month: "short", day: "numeric" });
}

export const dailyTitle = (slug, day) => words("daily title", { game: words(slug), day: dayInWords(day, "numeric") });
