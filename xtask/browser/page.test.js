// The test page and the offline file, end to end. SCREENSHOTS names a folder for pictures of them.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { chromium } from "playwright-core";
import { encoder } from "tetris-fumen";

const MARKUP = `</script><img src=x onerror="window.hacked=1">`;
let server, browser, url;

before(async () => {
  server = spawn(process.env.TETRIS, ["page", "--port", "0"]);
  url = String((await once(server.stdout, "data"))[0]).trim();
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
});

after(async () => {
  server.kill();
  await browser?.close();
});

// Runs `act` on a fresh page, which must throw nothing and ask nothing of other hosts.
async function onPage(act, options = {}) {
  const context = await browser.newContext({ permissions: ["clipboard-read", "clipboard-write"], ...options });
  const page = await context.newPage();
  const faults = [];
  page.setDefaultTimeout(10_000);
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => /^http/.test(request.url()) && !request.url().startsWith(url) && faults.push(request.url()));
  const sees = (selector, text) => page.locator(selector, { hasText: text }).waitFor();
  await page.goto(url);
  await sees(".player-status", "Move 0 of 0");
  await act(page, sees);
  assert.deepEqual(faults, []);
  await context.close();
}

async function download(page, format) {
  const [file] = await Promise.all([page.waitForEvent("download"), page.click(`[value=${format}]`)]);
  return readFileSync(await file.path());
}

test("the five cases give their lines", () => onPage(async (page, sees) => {
  for (const [index, [lines, moves]] of [[4, 10], [5, 13], [4, 17], [8, 24], [8, 20]].entries()) {
    await page.locator("#cases button").nth(index).click();
    await sees(".player-status", `Move ${moves} of ${moves}`);
    assert.equal(await page.textContent(".player-lines"), `${lines}`);
  }
}));

test("a bad move is marked, and the board before it stays", () => onPage(async (page, sees) => {
  await page.fill("#moves", "I00,I04,\nO08,I07,O00");
  await sees("#fault", "move 4");
  assert.equal(await page.textContent("mark"), "I07");
  assert.equal(await page.textContent(".player-lines"), "1");
}));

test("stepping, scrubbing and playing", () => onPage(async (page, sees) => {
  await page.fill("#moves", "I00,I04,O08");
  await sees(".player-status", "Move 3 of 3");
  await page.click(".player-first");
  await page.keyboard.press("ArrowRight");
  await sees(".player-status", "Move 1 of 3");
  await page.fill("input[type=range]", "2");
  await sees(".player-status", "Move 2 of 3");
  await page.click(".player-play");
  await sees(".player-status", "Move 3 of 3: O08, clears 0");
}));

test("clicks append moves, and a link restores the state", () => onPage(async (page, sees) => {
  await page.click("#board-box summary");
  await page.fill("#board", "#########.");
  await page.selectOption("#palette", "gerasimov");
  await page.click("#pieces [value=I]");
  await page.click("#turn");
  await page.locator("#columns button").nth(9).click();
  await sees(".player-lines", "1");
  await page.click("#player canvas", { position: { x: 2, y: 50 } });
  await sees(".player-status", "Move 2 of 2: I10");
  await page.click("#copy-link");
  await sees("#shared", "Copied");
  const link = await page.evaluate(() => navigator.clipboard.readText());
  await page.goto("about:blank");
  await page.goto(link);
  await sees(".player-lines", "1");
  assert.deepEqual([await page.inputValue("#moves"), await page.inputValue("#palette")], ["I19,I10", "gerasimov"]);

  await page.click("#copy-fumen");
  await sees("#shared", "fumen");
  const fumen = await page.evaluate(() => navigator.clipboard.readText());
  assert.equal(execFileSync(process.env.TETRIS, [fumen], { encoding: "utf8" }), "1\n");
}));

test("markup stays text in the page and in what it downloads", () => onPage(async (page, sees) => {
  await page.fill("#moves", `O00,${MARKUP}`);
  await sees("#fault", "move 2");
  const operation = { type: "O", rotation: "spawn", x: 0, y: 0 };
  await page.fill("#moves", encoder.encode([{ operation, comment: MARKUP }]));
  await sees(".player-comment", MARKUP);
  assert.equal(await page.locator("img").count(), 0);

  assert.match((await download(page, "png")).toString("latin1"), /^.PNG/);
  assert.match(String(await download(page, "gif")), /^GIF89a/);
  const [svg, html] = [String(await download(page, "svg")), String(await download(page, "html"))];
  const drawn = (text) => new DOMParser().parseFromString(text, "image/svg+xml").querySelector("g > text:last-child[y]:not([x])").textContent;
  assert.match(await page.evaluate(drawn, svg), /^<\/script><img/);

  await page.context().setOffline(true);
  await page.goto(`data:text/html;base64,${Buffer.from(html).toString("base64")}`);
  await sees(".player-comment", MARKUP);
  await sees(".player-status", "Move 1 of 1: O00");
  assert.equal(await page.evaluate(() => window.hacked), undefined);
}));

for (const [width, colorScheme] of [[360, "light"], [360, "dark"], [1200, "light"], [1200, "dark"]]) {
  test(`nothing overflows at ${width} pixels in ${colorScheme}`, () => onPage(async (page, sees) => {
    await page.fill("#moves", "O00,T24,S02,T01,L00,Z03,O07,L06,I05,I07");
    await sees("#fault", "I07");
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
    if (process.env.SCREENSHOTS) {
      await page.screenshot({ path: `${process.env.SCREENSHOTS}/${width}-${colorScheme}.png`, fullPage: true });
    }
  }, { viewport: { width, height: 800 }, colorScheme }));
}
