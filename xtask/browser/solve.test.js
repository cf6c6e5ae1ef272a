// The view for perfect clears. The figures are solution-finder's: see fixtures/solutions.tsv.
import assert from "node:assert/strict";
import { decoder } from "tetris-fumen";
import { MARKUP, testBoth } from "./harness.js";

const cell = (page, column, row) => page.locator(`#painter [aria-label="Column ${column}, row ${row}"]`);

testBoth("a pattern gives its rate, solutions, minimal set, saves and failing queues", async ({ page, sees, becomes }) => {
  const diagrams = () => page.locator("figure").count();
  await page.click("#views [value=solve]");
  await page.selectOption("#examples", "A gap of 4 by 6");
  await sees("#rate", "5040/5040");
  await becomes(diagrams, 245);
  await page.click("#questions [value=minimal]");
  await becomes(diagrams, 25);
  await page.click("#questions [value=saves]");
  await becomes(() => page.locator("#listing tr").count(), 7);

  await page.click("#questions [value=failing]");
  await sees("#summary", "No queue fails");
  await page.selectOption("#examples", "The usual opener");
  await sees("#rate", "514/840");
  await sees("#summary", "326 queues fail");
  assert.equal((await page.textContent("#listing pre")).split(" ").length, 326);
});

testBoth("a drawn board is solved, and its solution copies and plays", async (user) => {
  const { page, sees, holds, isAt, shows, clipboard } = user;
  await page.click("#views [value=solve]");
  for (const row of [0, 1]) await cell(page, 0, row).dragTo(cell(page, 6, row));
  await cell(page, 7, 0).click();
  await holds("#field", "#######...\n########..");
  await cell(page, 7, 1).click();
  await page.fill("#pattern", "O");
  await sees("#rate", "1/1");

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

testBoth("the board is drawn by keyboard, and a stroke can be undone", async ({ page, holds }) => {
  await page.press("#views [value=solve]", "Enter");
  await cell(page, 0, 0).waitFor();
  await page.keyboard.press("Tab");
  for (const key of ["Space", "ArrowUp", "ArrowRight", "Space"]) await page.keyboard.press(key);
  await holds("#field", ".#........\n#.........");
  await page.keyboard.press("Control+z");
  await holds("#field", "#.........");
});

testBoth("long work shows progress and stops, and new input replaces it", async ({ page, sees, hides }) => {
  await page.click("#views [value=solve]");
  await page.selectOption("#height", "6");
  await page.fill("#pattern", "*p7,*p7,*p2");
  await sees("#working", "Stop");
  await page.click("#stop");
  await sees("#summary", "Stopped");
  await hides("#working");

  await page.click("#resume");
  await sees("#working", "Stop");
  await page.selectOption("#examples", "The usual opener");
  await sees("#rate", "514/840");
  await hides("#working");
});

testBoth("a mistake is marked and stays text, and a link restores the study", async ({ page, sees, clipboard }) => {
  await page.click("#views [value=solve]");
  await page.fill("#pattern", `T,${MARKUP}`);
  await sees("#pattern-marks mark", "<");
  assert.equal(await page.locator("img").count(), 0);

  await page.selectOption("#examples", "The usual opener");
  await page.click("#copy-study");
  await sees("#shared", "Copied");
  const link = await clipboard();
  await page.goto("about:blank");
  await page.goto(link);
  await sees("#rate", "514/840");
});
