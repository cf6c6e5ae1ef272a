// @ts-check
// The studies that the page offers by name, each as values of the form.

const PLAIN = {
  height: "4",
  rules: "",
  hold: "yes",
  held: "",
  steering: "srs",
  see: "",
  wish: "",
  list: "solutions",
};

export const OPENER = "The usual opener";

/** @type {Record<string, Record<string, string>>} */
export const STUDIES = {
  [OPENER]: { ...PLAIN, field: "LLLI....SS\nLOOI...SST\nJOOI..ZZTT\nJJJI...ZZT", pattern: "*p4" },
  "The opener, with the I in hold": {
    ...PLAIN,
    field: "LLL.....SS\nLOO....SST\nJOO...ZZTT\nJJJ....ZZT",
    pattern: "*p4",
    held: "I",
    list: "minimal",
  },
  "A second clear, from L, S, Z and O": { ...PLAIN, field: "", pattern: "[LSZO]!,*p7", first: "4", list: "guide" },
  "A gap of 4 by 6": { ...PLAIN, field: "####......\n".repeat(4).trim(), pattern: "*p7", list: "none" },
  "Two lines from one queue": { ...PLAIN, height: "2", field: "", pattern: "IIOOO" },
  "Four lines from nothing": { ...PLAIN, field: "", pattern: "SZOTILJ,*p4", list: "none" },
};

/**
 * The name of the study that a form holds, or "" if it is the visitor's own.
 * @param {Record<string, string>} form
 * @param {string[]} inputs The names of the values that make a study.
 */
export function nameOfStudy(form, inputs) {
  const isHeld = (/** @type {string} */ name) => inputs.every((input) => STUDIES[name][input] === form[input]);
  return Object.keys(STUDIES).find(isHeld) ?? "";
}
