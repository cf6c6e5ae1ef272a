// What the solve view can ask. Each question is a request, and a way to list its result.
import { form } from "./form.js";
import { listCover, listFailing, listKeeps, listSaves, listSetups, listSolutions } from "./results.js";

export const STUDY_INPUTS = ["field", "pattern", "rules", "hold", "held", "height", "steering", "see"];
// Longer lists would make the page slow, and no one would read them there.
const MOST_DIAGRAMS = 500;
const MOST_QUEUES = 5040;
const MOST_SETUPS = 12;

function playing() {
  const { rules, hold, steering } = form();
  return rules ? { rules } : { [hold === "yes" ? "hold" : "no_hold"]: true, movement: steering };
}

function clearing() {
  const { field, pattern, height, held } = form();
  return { pattern, board: field.trim() ? field : null, height: Number(height) || height || null, held: held || null, ...playing() };
}

const wished = () => ({ keep: form().wish.trim() || [] });

// The keys of the question that the rate answers, and that a drill plays.
export const study = () => ({ ...clearing(), see: Number(form().see) || null });

const chance = (keys) => ({ command: "chance", ...study(), ...keys });

// A coloured board is a setup as it stands. A grey one is a shape, which any pieces may fill.
function cover({ shape }) {
  const keys = { pattern: form().bag, ...playing() };
  return shape ? { command: "setups", ...keys, shape } : { command: "cover", ...keys, setup: form().field };
}

function keeps() {
  return form().keep.trim() || [..."TILJSZO"];
}

// `limit` shortens a list for the page alone. `sheet` is the format of its download, unless that is text.
export const QUESTIONS = {
  rate: { label: "Counting the queues that clear", request: () => chance(), limit: 0 },
  failing: { label: "Listing the queues that fail", request: () => chance({ failing: true }), limit: MOST_QUEUES, list: listFailing },
  saves: { label: "Counting the saves", request: () => chance({ saves: true }), limit: 0, needsHold: true, list: listSaves },
  keep: { label: "Counting what can be kept", request: () => chance({ keep: keeps() }), limit: 0, needsHold: true, list: listKeeps },
  solutions: {
    label: "Listing the solutions",
    request: () => ({ command: "solutions", ...clearing(), ...wished() }),
    limit: MOST_DIAGRAMS,
    sheet: "html",
    list: listSolutions,
  },
  minimal: {
    label: "Finding a minimal set",
    request: () => ({ command: "solutions", ...clearing(), ...wished(), minimal: true }),
    limit: MOST_DIAGRAMS,
    sheet: "html",
    list: listSolutions,
  },
  scores: {
    label: "Finding the best scores",
    request: () => ({ command: "score", ...clearing(), ...wished(), minimal: form().fewest === "yes" }),
    limit: MOST_DIAGRAMS,
    sheet: "html",
    list: listSolutions,
  },
  cover: { label: "Counting the queues that build it", request: cover, sheet: "csv", hasOwnPattern: true, list: listCover },
  setups: {
    label: "Ranking the setups",
    request: () => ({ command: "setups", ...study(), ...wished(), pieces: Number(form().first), limit: MOST_SETUPS }),
    sheet: "html",
    list: listSetups,
  },
  guide: {
    label: "Choosing a setup for each start",
    request: () => ({ command: "guide", ...study(), ...wished(), pieces: Number(form().first) }),
    sheet: "html",
    list: listSetups,
  },
};

// A request as the page sends it.
export const forPage = (request, { limit }) => ({ ...request, ...(limit === undefined ? {} : { limit }), captions: true });
