// The view for perfect clears. The figures are solution-finder's: see fixtures/solutions.tsv.
import assert from "node:assert/strict";
import { decoder } from "tetris-fumen";
import { MARKUP, testBoth, tetris } from "./harness.js";

testBoth("a pattern gives its rate, solutions, minimal set, saves and failing queues", async ({ page, sees, becomes }) => {
  const diagrams = () => page.locator("figure").count();
  await page.click("#views [value=solve]");
  await page.selectOption("#examples", "A gap of 4 by 6");
  await sees("#rate", "5040/5040");
  assert.equal(await diagrams(), 0);
  await page.click("#questions [value=solutions]");
  await becomes(diagrams, 245);
  await page.click("#questions [value=minimal]");
  await becomes(diagrams, 25);
  await page.click("#questions [value=saves]");
  await becomes(() => page.locator("#listing tr").count(), 7);

  await page.click("#questions [value=failing]");
  await sees("#summary", "No queue fails");
  await page.selectOption("#examples", "The usual opener");
  await sees("#rate", "514/840");
  await page.click("#questions [value=failing]");
  await sees("#summary", "326 queues fail");
  const copied = await page.locator("#listing pre").evaluate((list) => {
    getSelection().selectAllChildren(list);
    return String(getSelection());
  });
  assert.equal(tetris("queues", "--count", copied), "326\n");
});

testBoth("a drawn board is solved, and its solution copies and plays", async (user) => {
  const { page, sees, holds, isAt, shows, clipboard, cell, blankStudy } = user;
  await blankStudy();
  for (const row of [0, 1]) await cell(0, row).dragTo(cell(6, row));
  await cell(7, 0).click();
  await holds("#field", "#######...\n########..");
  await cell(7, 1).click();
  await page.fill("#pattern", "O");
  await sees("#rate", "1/1");
  await page.click("#questions [value=solutions]");

  await page.click("figure >> text=Copy fumen");
  await sees("#shared", "Copied");
  const [{ field }] = decoder.decode(await clipboard());
  assert.equal(field.str({ garbage: false }), "XXXXXXXXOO\nXXXXXXXXOO");
  await page.click("figure >> text=Open");
  await isAt("Move 0 of 1");
  await page.keyboard.press("End");
  await sees(".player-lines", "2");
  await shows("empty");
});

testBoth("the board is drawn by keyboard, and a stroke can be undone", async ({ page, holds, blankStudy }) => {
  await blankStudy();
  await page.press("#examples", "Tab");
  for (const key of ["Space", "ArrowUp", "ArrowRight", "Space"]) await page.keyboard.press(key);
  await holds("#field", ".#........\n#.........");
  await page.keyboard.press("Control+z");
  await holds("#field", "#.........");
});

testBoth("long work shows progress and stops, and new input replaces it", async ({ page, sees, hides, blankStudy }) => {
  await blankStudy();
  await page.selectOption("#height", "6");
  await page.fill("#pattern", "*p7,*p7,*p2");
  await sees("#working", "Counting the queues");
  await page.click("#stop");
  await sees("#summary", "Stopped");
  await hides("#working");

  await page.click("#resume");
  await sees("#working", "Stop");
  await page.selectOption("#examples", "The usual opener");
  await sees("#rate", "514/840");
  await hides("#working");
});

testBoth("a long search shows its best rate so far", async ({ page, open, sees }) => {
  // This has a first rate within a second, and its last after a minute or more.
  await open({ pattern: "IO,[^IO]!,*p4", see: 7, list: "none", view: "solve" });
  await sees("#working", "best so far");
  await page.click("#stop");
  await sees("#summary", "Stopped");
});

testBoth("a mistake is marked and stays text, and a link restores the study", async ({ page, sees, followLink }) => {
  await page.click("#views [value=solve]");
  await page.fill("#pattern", `T,${MARKUP}`);
  await sees("#pattern-marks mark", "<");
  assert.equal(await page.locator("img").count(), 0);

  await page.selectOption("#examples", "The usual opener");
  await page.click("#questions [value=none]");
  await followLink("#copy-study");
  await sees("#rate", "514/840");
  assert.equal(await page.getAttribute("#questions [value=none]", "aria-pressed"), "true");
});

testBoth("a study's link of format version 1 opens with its solutions", async ({ page, url, sees }) => {
  await page.goto("about:blank");
  await page.goto(`${url}#pattern=IIOOO&hold=no&height=2&steering=hard&view=solve`);
  await sees("#rate", "1/1");
  await sees("figure", "Open");
});

testBoth("no figure on the screen belongs to another question", async ({ page, sees, opener, list }) => {
  await opener();
  await list("saves");
  await sees("#listing", "T");
  await page.uncheck("#hold");
  await sees("#summary", "needs hold");
  assert.equal(await page.textContent("#listing"), "");

  await page.press("#pattern", "Control+End");
  await page.keyboard.type("\nTIJL");
  await sees("#rate", "/841");
  assert.ok(await page.locator("#pattern").evaluate((box) => box.scrollHeight <= box.clientHeight));
});

testBoth("a pattern clears four rows unless more are asked for, and the rules are named", async ({ page, sees, opener, offers }) => {
  await opener();
  await page.fill("#pattern", "TIJLSZO,*p2");
  await page.selectOption("#height", "");
  await sees("#rate-rules", "SRS, hold, at most 4 lines, whole queue known");
  await page.selectOption("#height", "any");
  await sees("#rate-rules", "any number of lines");
  await page.uncheck("#hold");
  await offers(/--height any .*--no-hold/);
});

testBoth("the page shows the board's height line, and why a rate is 0", async ({ page, sees, becomes, cell, blankStudy }) => {
  await blankStudy();
  await cell(0, 0).click();
  await page.evaluate(() => navigator.clipboard.writeText("2\r\nXXXXXX____\r\nXXXXXX____"));
  await page.keyboard.press("Control+v");
  await becomes(() => page.textContent("#height option:checked"), "2, from the board");
  await page.fill("#pattern", "SS");
  await sees("#rate", "0/1");
  await sees("#solve-notes", "no queue succeeds");
});
