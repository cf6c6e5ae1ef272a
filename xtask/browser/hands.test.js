// Fingers, focus and the place on the page.
import assert from "node:assert/strict";
import { PHONE, testBoth } from "./harness.js";

async function swipeUp(page, target) {
  const { x, y, width, height } = await target.boundingBox();
  const device = await page.context().newCDPSession(page);
  const touch = (type, lift) =>
    device.send("Input.dispatchTouchEvent", { type, touchPoints: lift === undefined ? [] : [{ x: x + width / 2, y: y + height / 2 - lift }] });
  await touch("touchStart", 0);
  for (let lift = 10; lift <= 80; lift += 10) await touch("touchMove", lift);
  await touch("touchEnd");
  await page.waitForFunction(() => scrollY > 0);
}

testBoth("a swipe scrolls, and neither drops nor paints", async ({ page, cell, becomes, open, isAt }) => {
  await open({ field: " " });
  await isAt("Move 10 of 10");
  await swipeUp(page, page.locator("#player canvas"));
  assert.ok(await page.isDisabled("#undo"));
  await page.click("#views [value=solve]");
  await swipeUp(page, cell(4, 1));
  await becomes(() => page.locator("#painter [aria-pressed=true]").count(), 0);
  assert.ok(await page.isDisabled("#undo"));
}, PHONE);

testBoth("a click gives the board the keys, and the top row stays under the pointer", async ({ page, cell, holds, above, blankStudy }) => {
  await page.click("#player canvas", await above(1));
  await holds("#moves", "T00");
  await page.keyboard.press("Backspace");
  await holds("#moves", "");

  await blankStudy();
  const before = await cell(0, 5).boundingBox();
  await cell(0, 5).click();
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("Space");
  await holds("#field", ["##........", ...Array(5).fill("..........")].join("\n"));
  assert.deepEqual(await cell(0, 5).boundingBox(), before);
  await page.click("#add-row");
  await cell(0, 6).waitFor();
});

testBoth("Open shows the board, and Back returns to the same place", async ({ page, sees, isAt, holds, opener, list, becomes }) => {
  const scrolled = () => page.evaluate(() => scrollY);
  await page.fill("#moves", "O00");
  await opener();
  await page.locator("#questions").scrollIntoViewIfNeeded();
  await list("solutions");
  const open = page.locator("figure >> text=Open").nth(9);
  await open.scrollIntoViewIfNeeded();
  const place = await scrolled();
  await open.click();
  await isAt("Move 0 of 3");
  await sees("#shared", "replaces the game");
  assert.equal(await scrolled(), 0);

  await page.goBack();
  await becomes(scrolled, place);
  await holds("#moves", "O00");
  await page.locator("#questions").evaluate((tabs) => tabs.scrollIntoView());
  const atTabs = await scrolled();
  await list("saves");
  await sees("#summary", "keep each piece");
  assert.equal(await scrolled(), atTabs);
}, PHONE);

testBoth("Stop keeps its place from one search to the next", async ({ page, sees, opener }) => {
  const place = () => page.locator("#stop").evaluate((stop) => JSON.stringify(stop.getBoundingClientRect()));
  await opener();
  const besideRate = await place();
  await page.selectOption("#examples", "Four lines from nothing");
  await page.selectOption("#height", "6");
  await page.fill("#pattern", "*p7,*p7,*p2");
  await sees("#task", "Counting");
  assert.equal(await place(), besideRate);
});
