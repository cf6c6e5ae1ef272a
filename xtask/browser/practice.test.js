// Drills: a queue is dealt, steered and judged.
import assert from "node:assert/strict";
import { PHONE, testBoth, tetris } from "./harness.js";

// A gap of two rows by four, which two O pieces fill.
const GAP = { field: "######....\n######....", height: 2 };

async function openDrill({ open, sees }, study) {
  await open({ view: "practice", ...GAP, ...study });
  await sees("#tally", "You cleared 0 of 0");
}

const aimsAt = ({ page, becomes }, move) => becomes(() => page.getAttribute("#drill-board", "data-move"), move);
const piecesIn = (page, box) => page.locator(`${box} canvas`).evaluateAll((all) => all.map((it) => it.ariaLabel).join(""));

async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

async function tapCell(page, column, row) {
  const size = (await page.locator("#drill-board").boundingBox()).width / 10;
  const { height } = await page.locator("#drill-board").boundingBox();
  await page.tap("#drill-board", { position: { x: (column + 0.5) * size, y: height - (row + 0.5) * size } });
}

testBoth("a drill is steered by keyboard, with hold, and a link holds it", async (user) => {
  const { page, sees, followLink } = user;
  await openDrill(user, { pattern: "SOO" });
  await aimsAt(user, "S03");
  assert.equal(await piecesIn(page, "#coming"), "OO");
  await press(page, "c", "ArrowRight", "ArrowRight");
  await aimsAt(user, "O06");
  await press(page, "Space");
  await aimsAt(user, "O04");
  await followLink("#copy-drill");
  await aimsAt(user, "O04");
  assert.equal(await piecesIn(page, "#holding"), "S");

  await page.keyboard.down("ArrowRight");
  await aimsAt(user, "O08");
  await page.keyboard.up("ArrowRight");
  await user.stopClock();
  await press(page, "Space");
  await page.locator("#drill-board.clearing").waitFor();
  await page.clock.resume();
  await user.hides("#drill-board.clearing");
  await sees("#verdict", "A perfect clear");
  await sees("#tally", "1 of 1 (100.00%)");
  await sees("#tally", "best possible rate is 1/1");
  await sees("#streak", "1");
  await press(page, "Enter");
  await aimsAt(user, "S03");
});

testBoth("a piece is turned every way, dropped softly and spun into its slot", async (user) => {
  const { page } = user;
  await openDrill(user, { field: "####......\n###...####\n####.#####", height: "any", pattern: "TIIOOOO", steering: "jstris" });
  await press(page, "a");
  await aimsAt(user, "T03");
  await press(page, "z");
  await aimsAt(user, "T34");
  await user.stopClock();
  await page.keyboard.down("ArrowDown");
  await page.clock.runFor(600);
  await page.keyboard.up("ArrowDown");
  await page.clock.resume();
  await press(page, "x");
  await aimsAt(user, "T03@0");
  await press(page, "Space");
  await page.waitForFunction(() => location.hash.includes("played=T03%400"));
});

testBoth("keys and repeat rates can be set, and are remembered", async (user) => {
  const { page, sees } = user;
  await openDrill(user, { pattern: "OO" });
  await page.click("#key-box summary");
  await page.click("#key-settings [value=left]");
  await press(page, "j");
  await page.fill("#key-settings [name=delay]", "1000");
  await page.reload();
  await sees("#tally", "0 of 0");
  await press(page, "ArrowLeft");
  await user.stopClock();
  await page.keyboard.down("j");
  await page.clock.runFor(900);
  await aimsAt(user, "O03");
  await page.clock.runFor(200);
  await aimsAt(user, "O00");
});

testBoth("the losing move is drawn, the way that was open clears, and the queue can be tried again", async (user) => {
  const { page, sees, followLink } = user;
  await openDrill(user, { pattern: "OO" });
  await tapCell(page, 8, 0);
  if ((await page.getAttribute("#drill-board", "data-move")) !== "O07") await tapCell(page, 8, 0);
  await page.tap("#pad [value=drop]");
  await sees("#verdict", "lost at move 1");
  assert.match(await page.getAttribute("#drill-board", "aria-label"), /losing move fills 7,0 8,0 7,1 8,1/);
  await page.tap("#way button");
  assert.equal(tetris("count", await page.inputValue("#moves"), "--board", await page.inputValue("#board")), "2\n");

  await page.goBack();
  await sees("#verdict", "lost at move 1");
  await followLink("#copy-queue");
  await aimsAt(user, "O04");
  await page.click("#resign");
  await sees("#verdict", "still open");
  await page.click("#try-again");
  await aimsAt(user, "O04");
  await sees("#tally", "0 of 1");
}, PHONE);

testBoth("a queue with no clear is not the player's fault", async (user) => {
  await openDrill(user, { pattern: "SZ" });
  await user.page.click("#resign");
  await user.sees("#verdict", "SZ has no clear");
  await user.sees("#tally", "1 had no clear");
});

testBoth("only the pieces in sight are shown", async ({ page, sees, opener }) => {
  await opener();
  await page.selectOption("#see", "3");
  await page.click("#views [value=practice]");
  await sees("#tally", "462/840");
  assert.equal((await piecesIn(page, "#coming")).length, 2);
});

testBoth("a clear that does not keep the aim is lost", async (user) => {
  const { page, sees } = user;
  await openDrill(user, { pattern: "OOI", aim: "T,I" });
  await sees("#verdict", "and keep I");
  await press(page, "ArrowRight", "ArrowRight", "Space", "ArrowRight", "ArrowRight", "ArrowRight", "ArrowRight", "Space");
  await sees("#verdict", "A perfect clear that keeps I!");

  // This L clears with the other L, but two I pieces would have kept one.
  await openDrill(user, { pattern: "LIIL", aim: "LL" });
  await press(page, "a", "ArrowRight", "ArrowRight", "ArrowRight", "Space");
  await sees("#verdict", "that keeps LL was lost at move 1");
});

testBoth("a round can begin with the guide's question", async (user) => {
  const { page, sees } = user;
  await openDrill(user, { pattern: "[OI]!,*", first: 1, quiz: "yes", seed: 1 });
  await sees("#quiz-text", "Which setup would you build?");
  await page.click("#quiz-choices button");
  await sees("#quiz-text", /the guide builds this/i);
  assert.equal(await page.locator("#quiz-choices canvas").count(), 1);
});

testBoth("Enter does not press the last button again, and a double tap drops one piece", async (user) => {
  const { page, sees } = user;
  const inLink = (name) => page.evaluate((key) => new URLSearchParams(location.hash.slice(1)).get(key), name);
  await openDrill(user, { field: "", pattern: "OOOOO", seed: 1 });
  // A piece that has been moved aside shows when the next deal has come.
  await press(page, "ArrowLeft");
  await page.click("#new-drill");
  await aimsAt(user, "O04");
  await user.becomes(async () => (await inLink("seed")) === "1", false);
  const seed = await inLink("seed");
  await press(page, "Enter");
  await user.becomes(() => inLink("played"), "O04");
  assert.equal(await inLink("seed"), seed);

  await press(page, "ArrowLeft");
  await aimsAt(user, "O03");
  await page.click("#try-again");
  await aimsAt(user, "O04");
  await user.becomes(() => inLink("played"), null);
  await user.stopClock();
  await page.click("#pad [value=drop]");
  await page.clock.runFor(200);
  await page.click("#pad [value=drop]");
  await page.clock.runFor(300);
  await press(page, "ArrowLeft");
  await aimsAt(user, "O03");
  await sees("#verdict", "Empty the board");
  await page.clock.runFor(300);
  assert.equal(await inLink("played"), "O04");
});

testBoth("on a drawn board the round ends with the clear, no button moves, and the count outlives a toggle", async (user) => {
  const { page, sees, cell, holds } = user;
  const places = () => page.locator("#drill button").evaluateAll((all) => all.map((it) => it.offsetTop).join());
  await openDrill(user, { pattern: "OOOO", height: "" });
  const before = await places();
  await press(page, "ArrowLeft", "Space");
  await sees("#verdict", "lost at move 1");
  assert.equal(await places(), before);
  await page.click("#next-round");

  await page.click("#views [value=solve]");
  await cell(9, 0).click();
  await holds("#field", "######....\n######...#");
  await cell(9, 0).click();
  await holds("#field", GAP.field);
  await page.click("#views [value=practice]");
  await sees("#tally", "0 of 1");
}, PHONE);
