// @ts-check
// The count of a drill. A link holds a letter for each finished round.

export const LETTERS = { cleared: "c", lost: "l", impossible: "i" };

/**
 * The clears since the last one that was missed. A queue that had none does not end the run.
 * @param {string} rounds
 */
export function streakOf(rounds) {
  return countOf(rounds.slice(rounds.lastIndexOf(LETTERS.lost) + 1), LETTERS.cleared);
}

/**
 * @param {string} rounds
 * @param {string} bestRate
 */
export function tallyInWords(rounds, bestRate) {
  const cleared = countOf(rounds, LETTERS.cleared);
  const share = rounds ? ` (${((100 * cleared) / rounds.length).toFixed(2)}%)` : "";
  const own = `You cleared ${cleared} of ${rounds.length}${share}; ${countOf(rounds, LETTERS.impossible)} had no clear.`;
  return `${own}\nThe best possible rate is ${bestRate}.`;
}

/**
 * @param {string} rounds
 * @param {string} letter
 */
const countOf = (rounds, letter) => [...rounds].filter((round) => round === letter).length;
