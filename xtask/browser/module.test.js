// The site's ES module, in Node and in a page.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import path from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { testSite } from "./harness.js";

const { ask, file } = await import(pathToFileURL(path.join(process.env.SITE, "tetris.js")));

const OPENER = "####....##/####...###/####..####/####...###";
const REQUESTS = [
  { command: "count", moves: "I00,I04,O08", trace: true },
  { command: "show", moves: "O00,T24", format: "svg" },
  { command: "shapes" },
  { command: "cases", count: 3, seed: 5 },
  { command: "verify", cases: "O00 -> 1" },
  { command: "placements", queue: "T", board: OPENER, movement: "srs" },
  { command: "solve", queue: "IIOOO", all: true, timeout: 600 },
  { command: "solve", queue: "ZSJLIOTOZJ", timeout: 0 },
  { command: "chance", pattern: "*p4", board: OPENER, hold: true },
  { command: "solutions", pattern: "*p4", board: OPENER, hold: true, minimal: true },
  { command: "cover", pattern: "*p2", setup: "LLL./L...", mirror: true },
  { command: "construct", board: ".##....##./#..####..#" },
  { command: "reduce", problem: "partition", items: [4, 4, 4, 4, 5, 5], solve: true },
  { command: "reduce", problem: "pcp", pairs: "a:baa,ab:aa,bba:bb", solve: true },
  { command: "decide", language: "(JOL)+", width: 4 },
  { command: "forms", size: 4, dimensions: 3 },
  { command: "pack", size: "3x20", pieces: "pentominoes", count: true },
  { command: "count", nonsense: 1 },
];

function fromCommand(request) {
  try {
    return execFileSync(process.env.TETRIS, ["ask", "--wrap"], { input: JSON.stringify(request), encoding: "utf8" });
  } catch ({ stdout }) {
    return stdout;
  }
}

test("the module answers every command as tetris ask does", async () => {
  for (const request of REQUESTS) assert.deepEqual(await ask(request), JSON.parse(fromCommand(request)));
});

test("a count past 2^53 stays exact", async () => {
  const request = { command: "pack", size: "4x40", pieces: "tetrominoes", copies: "unlimited", count: true };
  const { results } = await ask(request);
  assert.equal(results[0].raw, BigInt(fromCommand(request).match(/"raw":(\d{17,})/)[1]));
});

test("a file comes as bytes, and a refusal as an error", async () => {
  const gif = await file({ command: "show", moves: "O00", format: "gif" });
  assert.equal(new TextDecoder().decode(gif.subarray(0, 6)), "GIF89a");
  await assert.rejects(file({ command: "show", moves: "I07", format: "gif" }), /sticks out/);
});

testSite("a page of one's own can import the module", async ({ page, url }) => {
  const count = async (url) => (await import(`${url}tetris.js`)).ask({ command: "count", moves: "I00,I04,O08" });
  assert.equal((await page.evaluate(count, url)).results[0].lines, 1);
});
