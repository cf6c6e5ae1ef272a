// What a visitor sees before doing anything. The rates are solution-finder's: see fixtures/.
import assert from "node:assert/strict";
import { decoder } from "tetris-fumen";
import { PHONE, testBoth, testSite } from "./harness.js";

// Whether any pixel of a canvas has a strong colour.
const hasColour = (canvas) => {
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  return data.some((red, at) => at % 4 === 0 && Math.abs(red - data[at + 2]) > 50);
};

testBoth("Replay opens on the first case, and shows the pieces of an empty board", async ({ page, open, isAt, shows }) => {
  await open({});
  await isAt("Move 10 of 10");
  await shows("empty");
  assert.ok(await page.locator("#player canvas").evaluate(hasColour));
});

testBoth("Solve opens on the opener, with its answer above the form", async ({ page, open, sees, becomes }) => {
  await open({ view: "solve" });
  await sees("#verdicts", "Chance of a perfect clear");
  await sees("#rate", "61.19% 514/840");
  await sees("#words", "any 4 different pieces");
  await becomes(() => page.locator("figure").count(), 18);
  const [answer, board] = [await page.locator("#rate").boundingBox(), await page.locator("#painter").boundingBox()];
  assert.ok(answer.y < board.y && board.y + board.height < PHONE.viewport.height);
  await page.selectOption("#examples", "The opener, with the I in hold");
  await sees("#rate", "711/840");
}, PHONE);

testBoth("Practise opens on the opener", async ({ page, sees }) => {
  await page.click("#views [value=practice]");
  await sees("#tally", "514/840");
  assert.ok(await page.isHidden("#drill-fault"));
});

testBoth("a board is painted in colours, mirrored, and copied as a fumen", async (user) => {
  const { page, sees, holds, cell, clipboard, blankStudy } = user;
  await blankStudy();
  await page.click("#brushes [value=L]");
  await cell(0, 0).dragTo(cell(2, 0));
  await holds("#field", "LLL.......");
  await page.click("#mirror");
  await holds("#field", ".......JJJ");
  await page.click("#copy-field");
  await sees("#shared", "Copied");
  assert.equal(decoder.decode(await clipboard())[0].field.str({ garbage: false }), "_______JJJ");
});

testBoth("the guide, the fewest by score, and the fewest that keep a piece", async ({ page, sees, opener, list }) => {
  await opener();
  await list("scores");
  await page.check("#fewest");
  await sees("#summary", "a minimal set of");
  await sees("figure", "points");
  await list("minimal");
  await page.fill("#wish", "T");
  await sees("#summary", "240/840");
  await list("guide");
  await page.selectOption("#first", "1");
  await sees("figure", "When you see");
});

testSite("the site says that it is loading, and loses no click meanwhile", async ({ page, url, sees, hides }) => {
  let arrive;
  const arrived = new Promise((resolve) => (arrive = resolve));
  await page.route("**/*.wasm", (route) => arrived.then(() => route.continue()));
  await page.goto("about:blank");
  await page.goto(url);
  await sees("#loading", "Loading");
  await page.click("#views [value=solve]");
  arrive();
  await sees("#rate", "514/840");
  await hides("#loading");
});
