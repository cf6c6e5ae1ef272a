// Pasted text, mistakes and small screens.
import assert from "node:assert/strict";
import { encoder } from "tetris-fumen";
import { testBoth } from "./harness.js";

async function paste(page, text) {
  await page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
  await page.keyboard.press("Control+v");
}

testBoth("Use puts in what is left, and Undo asks nothing anew", async ({ page, sees, holds, opener, list, offers }) => {
  await opener();
  await list("setups");
  await page.selectOption("#first", "1");
  await offers("--pieces 1");
  await page.click("figure >> text=Use");
  await page.waitForFunction(() => /^\[\^.\]p3$/.test(document.getElementById("pattern").value));
  await sees("#rate", "/120");

  // Each search, on the server or in a worker, sends its request as JSON.
  await page.evaluate(() => {
    const { postMessage } = Worker.prototype;
    const { fetch } = window;
    window.sent = [];
    window.fetch = (route, options) => window.sent.push(options.body) && fetch(route, options);
    Worker.prototype.postMessage = function (message) {
      window.sent.push(JSON.stringify(message.request));
      postMessage.call(this, message);
    };
  });
  await page.click("#undo");
  await holds("#pattern", "*p4");
  await sees("figure", "Use");
  const commands = await page.evaluate(() => window.sent.map((json) => JSON.parse(json).command));
  assert.deepEqual([...new Set(commands)], ["editor"]);
});

testBoth("Remove takes the marked move at any step, however it is misspelt", async ({ page, sees, holds }) => {
  for (const bad of ["T29", "X00"]) {
    await page.fill("#moves", `L00,J04,${bad},S02`);
    await sees("#fault", bad[0]);
    await page.click(".player-back");
    await page.click("#remove");
    await holds("#moves", "L00,J04,S02");
  }
});

testBoth("one bad game blocks neither the others nor their downloads", async ({ page, sees, hides, download }) => {
  await page.fill("#moves", "O00,X00\nI00,I04,O08");
  await sees("#fault", "move 2");
  await page.selectOption("#games", "2");
  await hides("#fault");
  await sees("#notes", "Game 1 has a mistake");
  assert.match(String(await download("svg")), /1 line/);
});

testBoth("a link that is copied during play holds the step on the screen", async ({ page, isAt, clipboard, sees, stopClock }) => {
  await page.fill("#moves", Array(60).fill("O00").join());
  await isAt("Move 60 of 60");
  await stopClock();
  await page.click(".player-play");
  await page.clock.runFor(1000);
  await isAt("Move 2 of");
  await page.click("#copy-link");
  await sees("#shared", "Copied");
  assert.equal(new URLSearchParams((await clipboard()).split("#")[1]).get("step"), "2");
  await sees(".player-play", "Pause");
});

testBoth("a link is followed even as the page brings its own up to date", async ({ page, holds }) => {
  await page.evaluate(() => {
    setTimeout(() => (location.hash = "moves=T24"), 50);
    document.querySelector("#cases button").click();
    // The page is kept busy, so that its own change of the address comes right after that one.
    const until = performance.now() + 200;
    while (performance.now() < until);
  });
  await holds("#moves", "T24");
});

for (const [width, height] of [[375, 553], [740, 360]]) {
  testBoth(`at ${width}x${height} no button covers another, and an error is beside its box`, async ({ page, sees, setBoard }) => {
    await page.fill("#moves", encoder.encode([{ comment: "A long comment. ".repeat(12) }, { comment: "two" }]));
    await sees(".player-comment", "long");
    const [above, below] = [await page.locator(".player-buttons").boundingBox(), await page.locator("#pieces").boundingBox()];
    assert.ok(above.y + above.height <= below.y);
    await setBoard("###?######");
    await sees("#board-fault", "?");
    const [box, fault] = [await page.locator("#board").boundingBox(), await page.locator("#board-fault").boundingBox()];
    assert.ok(Math.abs(fault.y - box.y - box.height) < 20);
  }, { viewport: { width, height } });
}

testBoth("two rates are explained, and messages speak of the page", async ({ page, sees, opener, list, open }) => {
  await opener();
  await page.selectOption("#see", "3");
  await sees("#summary", "takes the whole queue as known");
  await list("guide");
  await sees("#summary", "raise “Pieces in sight”");
  await open({ view: "practice", pattern: "OO", seed: "x" });
  await sees("#drill-fault", "This link is damaged");
});

testBoth("a pasted queue is a queue, a fumen may be in markup, and the page's link opens", async (user) => {
  const { page, url, sees, holds, isAt, opener } = user;
  for (const text of ["<fumen>v115@vhChOJhwBDtB</fumen>", "[https://fumen.zui.jp/?v115@vhBhOJhwB the title]"]) {
    await page.fill("#moves", text);
    await isAt(text.startsWith("<") ? "of 3" : "of 2");
  }
  await page.fill("#moves", `${url}#moves=O00%2CO02`);
  await holds("#moves", "O00,O02");

  await opener();
  await page.click("#verdicts h2");
  await paste(page, "TIJO");
  await holds("#pattern", "TIJO");
  await sees("#rate", "1/1");
});
