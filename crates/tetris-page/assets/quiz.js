// @ts-check
// The question that can begin a round: which setup of the guide is the one for this queue?
import { byId, element, say } from "./dom.js";
import { diagram } from "./drawing.js";

/** @typedef {{ rows: string[], pattern: string }} GuidedSetup */

const MOST_CHOICES = 6;

/** @param {Node[]} nodes */
const offer = (nodes) => byId("quiz-choices")?.replaceChildren(...nodes);

export function hideQuiz() {
  say("quiz-text", "");
  offer([]);
}

/**
 * @param {GuidedSetup[]} setups
 * @param {number} advice The index of the guide's choice.
 * @param {Map<string, string>} colours
 */
export function askQuiz(setups, advice, colours) {
  const right = setups[advice];
  const others = setups.filter((setup) => setup !== right).slice(0, MOST_CHOICES - 1);
  const choices = setups.filter((setup) => setup === right || others.includes(setup));
  const answer = (/** @type {GuidedSetup} */ chosen) => {
    // Another setup may be just as good for this queue, so it is not called wrong.
    say("quiz-text", chosen === right ? "Yes, the guide builds this:" : "The guide builds this one instead:");
    offer([diagram(right.rows, colours)]);
  };
  say("quiz-text", "Which setup would you build?");
  offer(choices.map((setup) => element("button", { onclick: () => answer(setup) }, diagram(setup.rows, colours))));
}
