// Run from the root of the workspace. It covers the scripts that have types, and their tests.
import js from "@eslint/js";
import globals from "globals";

const SOURCES = "crates/tetris-page/assets/{keys,labels,loading,practice,quiz,studies,tally,well}.js";
const TESTS = "xtask/browser/{eslint.config,faults.test,first-screen.test,practice.test}.js";

export default [
  { ...js.configs.recommended, files: [SOURCES, TESTS] },
  { files: [SOURCES], languageOptions: { globals: { ...globals.browser, CellPen: "readonly" } } },
  // A test hands some of its functions to the browser.
  { files: [TESTS], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
