// Watching and sharing a game.
import assert from "node:assert/strict";
import { Field, decoder, encoder } from "tetris-fumen";
import { MARKUP, testBoth, tetris } from "./harness.js";

const flatO = (x) => ({ type: "O", rotation: "spawn", x, y: 0 });

testBoth("the five cases give their lines", async ({ page, isAt }) => {
  for (const [index, [lines, moves]] of [[4, 10], [5, 13], [4, 17], [8, 24], [8, 20]].entries()) {
    await page.locator("#cases button").nth(index).click();
    await isAt(`Move ${moves} of ${moves}`);
    assert.equal(await page.textContent(".player-lines"), `${lines}`);
  }
});

testBoth("a bad move is marked, the board before it stays, and mending it ends the error", async ({ page, sees, hides }) => {
  await page.fill("#moves", "I00,I04,\nO08,I07,O00");
  await sees("#fault", "move 4");
  assert.equal(await page.textContent("mark"), "I07");
  assert.equal(await page.textContent(".player-lines"), "1");
  await page.fill("#moves", "I00");
  await hides("#fault");
  assert.equal(await page.locator("mark").count(), 0);
});

testBoth("a mistake far down a long list is scrolled to", async ({ page, sees }) => {
  await page.fill("#moves", `${"O00,O02,O04,O06,O08,\n".repeat(60)}I08,\n${"O00,\n".repeat(60)}O00`);
  await sees("#fault", "move 301");
  const [mark, box] = [await page.locator("mark").boundingBox(), await page.locator("#moves").boundingBox()];
  assert.ok(mark.y >= box.y && mark.y + mark.height <= box.y + box.height);
});

testBoth("stepping and scrubbing, and Space plays after a click on a button", async ({ page, isAt }) => {
  await page.fill("#moves", "I00,I04,O08");
  await isAt("Move 3 of 3");
  await page.click(".player-first");
  await page.keyboard.press("ArrowRight");
  await isAt("Move 1 of 3");
  await page.fill("input[type=range]", "2");
  await isAt("Move 2 of 3");
  await page.click(".player-back");
  await page.keyboard.press("Space");
  await isAt("Move 3 of 3: O08, clears row 0");
});

testBoth("a new palette keeps the step", async ({ page, isAt, becomes }) => {
  const picture = () => page.locator("#player canvas").evaluate((canvas) => canvas.toDataURL());
  await page.fill("#moves", "I00,I04,O08");
  await isAt("Move 3 of 3");
  await page.click(".player-back");
  const before = await picture();
  await page.selectOption("#palette", "gerasimov");
  await becomes(async () => (await picture()) === before, false);
  await isAt("Move 2 of 3");
});

testBoth("no count or message outlives its text", async ({ page, sees, hides, isAt, setBoard }) => {
  await page.fill("#moves", "I00,I04,O08");
  await isAt("Move 3 of 3");
  await page.click("#copy-link");
  await sees("#shared", "Copied");
  await setBoard("###?######");
  assert.ok(await page.isHidden("#shared"));
  await sees("#fault", "?");
  await hides(".player-lines");
});

testBoth("rows above the moves are their board, and rows under them are named", async ({ page, sees, shows }) => {
  await page.fill("#moves", "#####..###\n######.###");
  await shows("#####..###/######.###");
  await page.fill("#moves", "O00\n#####..###\n######.###");
  await sees("#fault", "row of a board");
});

testBoth("a field of 23 rows shows them all", async ({ page, setBoard, shows }) => {
  const rows = [...Array(22).fill("#........."), "#########."];
  await setBoard(rows.join("\n"));
  await shows(rows.join("/"));
});

testBoth("a fumen of diagrams shows every page, and any page can start a game", async (user) => {
  const { page, isAt, sees, shows, holds } = user;
  const pages = [
    { field: Field.create("LL________XXXXXXXXXX"), comment: "a full row", flags: { lock: false } },
    { field: Field.create("SSS___ZZZZ"), comment: "no piece" },
    { operation: flatO(3) },
  ];
  await page.fill("#moves", encoder.encode(pages));
  await isAt("Page 1 of 3");
  await shows("LL......../##########");
  await sees(".player-comment", "a full row");
  await page.click(".player-next");
  await shows("SSS...ZZZZ");
  await sees(".player-comment", "no piece");
  await page.click(".player-next");
  await shows("...OO...../SSSOO.ZZZZ");
  await page.click(".player-back");
  await page.click("#start-here");
  await holds("#board", "SSS...ZZZZ");

  // That board must not be in the way of the next fumen.
  await page.fill("#moves", encoder.encode([{ operation: flatO(8) }]));
  await shows("........OO/........OO");
  assert.ok(await page.isHidden("#fault"));
});

testBoth("a link restores the state, and a copied fumen replays", async ({ page, sees, setBoard, clipboard, holds, followLink }) => {
  await setBoard("#########.");
  await page.selectOption("#palette", "gerasimov");
  await page.fill("#moves", "I19,I10");
  await followLink("#copy-link");
  await sees(".player-lines", "1");
  await holds("#moves", "I19,I10");
  await holds("#palette", "gerasimov");

  await page.click("#copy-fumen");
  await sees("#shared", "Copied the fumen");
  assert.equal(tetris(await clipboard()), "1\n");
});

testBoth("a link of format version 1 opens", async ({ page, url, sees, holds }) => {
  await page.goto("about:blank");
  await page.goto(`${url}#moves=I19%2CI10&board=%23%23%23%23%23%23%23%23%23.&palette=microsoft`);
  await sees(".player-lines", "1");
  await holds("#moves", "I19,I10");
  await holds("#board", "#########.");
  await holds("#palette", "microsoft");
});

testBoth("markup stays text in the page and in what it downloads", async ({ page, sees, isAt, download }) => {
  await page.fill("#moves", `O00,${MARKUP}`);
  await sees("#fault", "move 2");
  await page.fill("#moves", encoder.encode([{ operation: flatO(0), comment: MARKUP }]));
  await sees(".player-comment", MARKUP);
  assert.equal(await page.locator("img").count(), 0);

  assert.match((await download("png")).toString("latin1"), /^.PNG/);
  assert.match(String(await download("gif")), /^GIF89a/);
  const textOfSvg = (svg) => new DOMParser().parseFromString(svg, "image/svg+xml").documentElement.textContent;
  assert.match(await page.evaluate(textOfSvg, String(await download("svg"))), /<\/script><img/);

  const html = await download("html");
  await page.context().setOffline(true);
  await page.goto(`data:text/html;base64,${html.toString("base64")}`);
  await sees(".player-comment", MARKUP);
  await isAt("Move 1 of 1: O00");
});

testBoth("a link and a still keep the step", async ({ page, isAt, followLink, download }) => {
  await page.fill("#moves", "O00,O02,O04,O06,O08");
  await isAt("Move 5 of 5");
  assert.match(String(await download("svg")), /5\. O08 on row 0/);
  await page.fill("input[type=range]", "2");
  await followLink("#copy-link");
  await isAt("Move 2 of 5");
  assert.equal(String(await download("svg")), tetris("show", "O00,O02", "--format", "svg"));
});

testBoth("a copied fumen keeps its comments and pages", async ({ page, sees, isAt, clipboard, download }) => {
  const pages = [{ comment: "look first" }, { operation: flatO(0), comment: "then play" }, { comment: "done" }];
  await page.fill("#moves", encoder.encode(pages));
  await isAt("Page 1 of 3");
  await page.click("#copy-fumen");
  await sees("#shared", "Copied");
  assert.deepEqual(decoder.decode(await clipboard()).map(({ comment }) => comment), pages.map(({ comment }) => comment));
  await page.click(".player-last");
  assert.deepEqual(String(await download("svg")).match(/page \d/g), ["page 3"]);
});

testBoth("the page reads what the command reads, with its notes", async ({ page, sees, holds, setBoard }) => {
  const table = 'name,moves\nT00,"O00,O02,O04,O06,O08"';
  await page.fill("#moves", table);
  await sees(".player-lines", "2");
  await page.click("#remove");
  await sees("#shared", "cannot change this text");
  await holds("#moves", table);

  await page.fill("#moves", "O00 -> 3");
  await sees("#notes", "says -> 3, but the game completes 0");
  await setBoard("v115@vhFRQJUGJKJJvMJTNJGBJ");
  await sees("#fault", "has 6 pages");
});
