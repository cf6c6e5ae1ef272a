// The studies beside the rate. The figures are those of fixtures/studies.tsv, or are counted here.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import path from "node:path";
import { testBoth } from "./harness.js";

// Runs the command that the page offers, in a shell.
async function runOffered(page) {
  const env = { PATH: `${path.dirname(process.env.TETRIS)}:${process.env.PATH}` };
  return execFileSync("sh", ["-c", await page.textContent("#command")], { env, encoding: "utf8", stdio: "pipe" });
}

testBoth("a preview, a preset and a condition change the rate and its command", async ({ page, sees, hides, opener, list }) => {
  await opener();
  await list("none");
  await page.selectOption("#see", "3");
  await sees("#rate", "462/840");
  assert.match(await runOffered(page), /^462\/840/);

  await page.selectOption("#see", "");
  await page.selectOption("#rules", "jstris");
  await hides("#own-rules");
  await page.fill("#pattern", "[TIJL]!{T<I} # it's `no` $(command)");
  await sees("#rate", "/12 ");
  assert.ok((await page.textContent("#rate")).includes((await runOffered(page)).split(" ")[0]));
});

testBoth("what can be kept, and the best scores with their sheet", async ({ page, sees, opener, list, download }) => {
  await opener();
  await page.selectOption("#rules", "jstris");
  await list("keep");
  await page.fill("#keep", "T");
  await sees("#listing", "240/840");
  await list("scores");
  await sees("figure", "points");
  assert.ok((await runOffered(page)).startsWith(await page.textContent("#summary")));
  assert.match(String(await download("html", "#save-sheet")), /<figcaption><b>1\. .* points/);
});

testBoth("a drawn board gives its cover, and so does a coloured one", async ({ page, sees, list, cell, download, blankStudy }) => {
  await blankStudy();
  await list("cover");
  await cell(0, 0).dragTo(cell(3, 0));
  // With hold, the I must be one of the first two pieces of the bag.
  await sees("#summary", "1440/5040");
  await page.evaluate(() => (document.getElementById("field-box").open = true));
  await page.fill("#field", "IIII......");
  await sees("#summary", "1440/5040 (28.57%) of the queues");
  assert.match(String(await download("csv", "#save-sheet")), /^sequence,/);
});

testBoth("a setup that was found becomes the board", async ({ page, holds, opener, list, offers }) => {
  await opener();
  await list("setups");
  await page.selectOption("#first", "1");
  await offers("--pieces 1");
  const rows = await page.locator("figure canvas").first().getAttribute("aria-label");
  await page.click("figure >> text=Use");
  await holds("#field", rows.replaceAll("/", "\n"));
  await holds("#bag", "*p4");
});
