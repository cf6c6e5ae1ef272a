// What fits on the screen. SCREENSHOTS names a folder for pictures of the views.
import assert from "node:assert/strict";
import { PHONE, testBoth } from "./harness.js";

const GAME = "O00,T24,S02,T01,L00,Z03,O07,L06,I05";

testBoth("on a phone the count, the board and its controls share one screen", async ({ page, isAt, holds, above }) => {
  await page.fill("#moves", GAME);
  await isAt("Move 9 of 9");
  for (const part of ["#moves", ".player-lines", "#player canvas", ".player-play", "#pieces", "#editing"]) {
    const { y, height } = await page.locator(part).boundingBox();
    assert.ok(y >= 0 && y + height <= PHONE.viewport.height, part);
  }
  for (const button of await page.locator("#playing button:visible").all()) {
    assert.ok((await button.boundingBox()).width >= 36);
  }
  await page.tap("#pieces [value=I]");
  await page.tap("#turn");
  await page.tap("#player canvas", await above(9));
  await holds("#moves", `${GAME},I19`);
}, PHONE);

testBoth("a ghost shows where the piece will land", async ({ page, isAt, above, becomes }) => {
  // The colour at the middle of a cell of the player's board, which has half a row of labels below.
  const colourAt = (column, row) => page.locator("#player canvas").evaluate((canvas, [column, row]) => {
    const size = canvas.width / 10;
    const y = canvas.height - (row + 1.1) * size;
    return String(canvas.getContext("2d").getImageData((column + 0.5) * size, y, 1, 1).data);
  }, [column, row]);
  await page.fill("#moves", "O00");
  await isAt("Move 1 of 1");
  const empty = await colourAt(9, 9);
  await page.click("#pieces [value=O]");
  await page.hover("#player canvas", await above(1));
  await becomes(async () => (await colourAt(2, 2)) !== empty, true);
  assert.equal(await colourAt(2, 1), empty);
});

for (const separator of [",", ", "]) {
  testBoth(`no move is broken across lines, with "${separator}" between them`, async ({ page, sees }) => {
    // With a mistake, the marks hold a copy of the text in the box's own layout.
    await page.fill("#moves", [...Array(40).fill("O00"), "I09"].join(separator));
    await sees("#fault", "move 41");
    const lineCounts = await page.locator("#moves-marks").evaluate(({ firstChild: text }) =>
      [...text.data.matchAll(/O00/g)].map(({ index }) => {
        const range = new Range();
        range.setStart(text, index);
        range.setEnd(text, index + 3);
        return [...range.getClientRects()].filter(({ width }) => width > 0).length;
      }));
    assert.deepEqual(lineCounts, Array(40).fill(1));
  }, PHONE);
}

for (const [width, height] of [[320, 640], [1200, 760]]) {
  for (const colorScheme of ["light", "dark"]) {
    testBoth(`nothing overflows at ${width} pixels in ${colorScheme}`, async ({ page, sees }) => {
      const check = async (view) => {
        assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
        const folder = process.env.SCREENSHOTS;
        if (folder) await page.screenshot({ path: `${folder}/${view}-${width}-${colorScheme}.png` });
      };
      await page.fill("#moves", `${GAME},I07`);
      await sees("#fault", "I07");
      assert.ok(await page.locator(".player-status").evaluate((status) => status.scrollWidth <= status.clientWidth));
      await check("replay");
      await page.click("#views [value=solve]");
      await page.selectOption("#examples", "The usual opener");
      await page.click("#questions [value=solutions]");
      await sees("figure", "Open");
      await check("solve");
      await page.click("#views [value=practice]");
      await sees("#tally", "514/840");
      await check("practice");
    }, { viewport: { width, height }, colorScheme });
  }
}
