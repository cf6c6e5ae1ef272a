// Drills: a queue is dealt, played and judged.
import assert from "node:assert/strict";
import { PHONE, testBoth, tetris } from "./harness.js";

// A gap of two rows by four, which two O pieces fill.
async function openDrill({ page, url, sees }, pattern) {
  const link = new URLSearchParams({ view: "practice", field: "######....\n######....", height: 2, pattern });
  await page.goto("about:blank");
  await page.goto(`${url}#${link}`);
  await sees("#tally", "You cleared 0 of 0");
}

testBoth("a drill is played by keyboard, with hold, and a link holds it", async (user) => {
  const { page, sees, followLink } = user;
  await openDrill(user, "SOO");
  await sees("#drill-move", "S06");
  await page.keyboard.press("c");
  await sees("#drill-move", "O06");
  await page.keyboard.press("Enter");
  await sees("#drill-move", "O08");
  await followLink("#copy-drill");
  await sees("#drill-move", "O08");
  await page.keyboard.press("Enter");
  await sees("#verdict", "Cleared");
  await sees("#tally", "1 of 1 (100.00%)");
  await sees("#tally", "best possible rate is 1/1");
  await page.keyboard.press("Enter");
  await sees("#drill-move", "S06");
});

testBoth("a lost clear is traced to its move, and the way that was open clears", async (user) => {
  const { page, sees } = user;
  await openDrill(user, "OO");
  const { width, height } = await page.locator("#drill-board").boundingBox();
  await page.tap("#drill-board", { position: { x: width * 0.75, y: height * 0.9 } });
  await sees("#drill-move", "O07");
  await page.tap("#drill-drop");
  await sees("#verdict", "lost at move 1, O07");
  await sees("#tally", "0 of 1");
  await page.tap("#way button");
  assert.equal(tetris("count", await page.inputValue("#moves"), "--board", await page.inputValue("#board")), "2\n");
}, PHONE);

testBoth("a queue with no clear is not the player's fault", async (user) => {
  await openDrill(user, "SZ");
  await user.page.click("#resign");
  await user.sees("#verdict", "SZ has no clear");
  await user.sees("#tally", "1 had no clear");
});

testBoth("only the pieces in sight are shown", async ({ page, sees, opener }) => {
  await opener();
  await page.selectOption("#see", "3");
  await page.click("#views [value=practice]");
  await sees("#tally", "462/840");
  assert.equal(await page.locator("#dealt canvas").count(), 3);
});
