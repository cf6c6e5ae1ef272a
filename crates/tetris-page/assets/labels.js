// @ts-check
// The toolkit's messages name the flags of the command. The page has controls in their place.

/** @type {Record<string, string>} */
const CONTROLS = {
  "--see": "“Pieces in sight”",
  "--pieces": "“Pieces to build first”",
  "--height": "“Rows to clear”",
  "--lines": "“Rows to clear”",
  "--keep": "keeping a piece",
  "--held": "“In hold”",
  "--hold": "“Hold”",
  "--no-hold": "up “Hold”",
  "--movement": "“Turns”",
};

/** @param {string} message */
export const withLabels = (message) => message.replace(/--[a-z-]+/g, (flag) => CONTROLS[flag] ?? flag);
