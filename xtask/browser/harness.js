// Opens the page in Chromium, both ways: from `tetris page`, and as the static site in SITE.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import path from "node:path";
import { after, before, test } from "node:test";
import { chromium } from "playwright-core";

export const MARKUP = `</script><img src=x onerror="window.hacked=1">`;
export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true };

// The site must work under any path, and on a host that does not know what a .wasm file is.
const SITE_PATH = "/any/folder/";
const MEDIA_TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };
// Only a test that fails waits this long, even on a busy machine.
const PATIENCE_MS = 60_000;
const POLL_MS = 50;
// A clock can only be stopped at a time that it has not reached.
const HOUR_MS = 3_600_000;

const urls = {};
let browser, server, host;

export const tetris = (...words) => execFileSync(process.env.TETRIS, words, { encoding: "utf8" });

export async function startServer(port = "0") {
  const child = spawn(process.env.TETRIS, ["page", "--port", port]);
  const [printed] = await once(child.stdout, "data");
  return { child, url: String(printed).trim() };
}

async function serveFile(request, response) {
  const name = request.url === SITE_PATH ? "index.html" : path.basename(request.url);
  const bytes = await readFile(path.join(process.env.SITE, name)).catch(() => null);
  if (!bytes || !request.url.startsWith(SITE_PATH)) return response.writeHead(404).end();
  response.writeHead(200, { "Content-Type": MEDIA_TYPES[path.extname(name)] ?? "application/octet-stream" }).end(bytes);
}

before(async () => {
  server = await startServer();
  host = createServer(serveFile).listen(0, "127.0.0.1");
  await once(host, "listening");
  urls.server = server.url;
  urls.site = `http://127.0.0.1:${host.address().port}${SITE_PATH}`;
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
});

after(async () => {
  server.child.kill();
  host.close();
  await browser?.close();
});

// A test of the page, run once for each way to serve it.
export function testBoth(name, act, options) {
  for (const way of ["server", "site"]) test(`${name} (${way})`, () => onPage(urls[way], act, options));
}

export const testSite = (name, act) => test(name, () => onPage(urls.site, act));

// Runs `act` on a fresh page, which must throw nothing, run no pasted markup and ask no other host.
export async function onPage(url, act, options = {}) {
  const context = await browser.newContext({ permissions: ["clipboard-read", "clipboard-write"], ...options });
  const page = await context.newPage();
  const faults = [];
  page.setDefaultTimeout(PATIENCE_MS);
  page.on("pageerror", (error) => faults.push(error.message));
  context.on("request", (request) => {
    if (/^http/.test(request.url()) && !request.url().startsWith(url)) faults.push(request.url());
  });
  try {
    const user = userOf(page, url);
    await page.goto(url);
    await user.isAt("Move 10 of 10");
    await page.click("#clear");
    await user.isAt("Move 0 of 0");
    await act(user);
    assert.equal(await page.evaluate(() => window.hacked), undefined);
    assert.deepEqual(faults, []);
  } finally {
    await context.close();
  }
}

// What a test can do. Each check waits until it holds, but looks as seldom as twice a second,
// so a test of something brief must stop the clock.
function userOf(page, url) {
  const sees = (selector, text) => page.locator(selector, { hasText: text }).first().waitFor();
  const becomes = async (read, expected) => {
    const until = Date.now() + PATIENCE_MS;
    while ((await read()) !== expected && Date.now() < until) await page.waitForTimeout(POLL_MS);
    assert.equal(await read(), expected);
  };
  return {
    page,
    url,
    sees,
    becomes,
    // The command is folded away until someone looks.
    offers: (text) => page.locator("#offers:not([hidden]) #command", { hasText: text }).waitFor({ state: "attached" }),
    isAt: (status) => sees(".player-status", status),
    hides: (selector) => page.locator(selector).waitFor({ state: "hidden" }),
    holds: (box, text) => becomes(() => page.inputValue(box), text),
    shows: (rows) => becomes(() => page.getAttribute("#player canvas", "aria-label"), `Board, from the top: ${rows}`),
    clipboard: () => page.evaluate(() => navigator.clipboard.readText()),
    cell: (column, row) => page.locator(`#painter [aria-label="Column ${column}, row ${row}"]`),
    list: (name) => page.click(`#questions [value=${name}]`),
    // From here on, the page's time passes only with `page.clock.runFor`.
    async stopClock() {
      await page.clock.install({ time: 0 });
      await page.clock.pauseAt(HOUR_MS);
    },
    // Opens a link with these values anew.
    async open(values) {
      await page.goto("about:blank");
      await page.goto(`${url}#${new URLSearchParams(values)}`);
    },
    // Opens Solve with no board and no pattern.
    async blankStudy() {
      await page.evaluate(() => (location.hash = "view=solve"));
      await page.locator("#painter button").first().waitFor();
    },
    // Opens the study of the usual opener.
    async opener() {
      await page.click("#views [value=solve]");
      await page.selectOption("#examples", "The usual opener");
      await sees("#rate", "514/840");
    },
    // Copies the link with one of its buttons, and opens it anew.
    async followLink(button) {
      await page.click(button);
      await sees("#shared", "Copied");
      const link = await page.evaluate(() => navigator.clipboard.readText());
      await page.goto("about:blank");
      await page.goto(link);
    },
    async setBoard(text) {
      await page.evaluate(() => (document.getElementById("board-box").open = true));
      await page.fill("#board", text);
    },
    // The point on the player's board above a column of ten.
    async above(column) {
      const { width } = await page.locator("#player canvas").boundingBox();
      return { position: { x: ((column + 0.5) * width) / 10, y: 10 } };
    },
    async download(format, button = `#downloads [value=${format}]`) {
      const [file] = await Promise.all([page.waitForEvent("download"), page.click(button)]);
      return readFileSync(await file.path());
    },
  };
}
