// Our codec against the npm package tetris-fumen, on generated fumens.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { Field, decoder, encoder } from "tetris-fumen";

const tetris = (...args) => execFileSync(process.env.TETRIS, args, { encoding: "utf8", stdio: "pipe" }).trim();
let seed = 2026;
const below = (bound) => (seed = (seed * 48271) % 2147483647) % bound;

test("fields agree after locks, clears, rises and mirrors", () => {
  for (let game = 0; game < 40; game++) {
    const cells = () => Array.from({ length: 40 }, () => "IOTLJSZXXXXXXX__"[below(16)]).join("");
    const fumen = encoder.encode(Array.from({ length: 5 }, (_, page) => ({
      field: page === 0 || below(4) === 0 ? Field.create(cells(), "XXXX_XXXXX") : undefined,
      operation: {
        type: "IOTLJSZ"[below(7)],
        rotation: ["spawn", "left", "right", "reverse"][below(4)],
        x: 2 + below(6),
        y: 2 + below(8),
      },
      flags: { lock: below(4) > 0, rise: below(3) === 0, mirror: below(3) === 0 },
    })));
    for (const { index, field } of decoder.decode(fumen)) {
      const rows = field.str({ garbage: false }).replaceAll("X", "#").replaceAll("_", ".").split("\n");
      const kept = rows.filter((row) => row.includes(".")).join("/").replace(/^(\.{10}\/)*/, "");
      const ours = JSON.parse(tetris("show", "", "--board", fumen, "--page", `${index + 1}`, "--format", "json"));
      assert.equal(ours.rows.join("/"), kept, fumen);
    }
  }
});

test("games and quiz comments agree", () => {
  for (let game = 0; game < 40; game++) {
    const moves = Array.from({ length: 5 }, () => `${"IOTLJSZ"[below(7)]}${below(4)}${below(7)}`).join();
    const fumen = tetris("show", moves, "--format", "fumen");
    const pages = decoder.decode(fumen).map(({ operation }) => ({ operation }));
    assert.equal(encoder.encode(pages), fumen);

    const [first, second, third] = pages.map(({ operation }) => operation.type);
    pages[0].comment = `#Q=[](${second})${first}${third};done`;
    const quiz = encoder.encode(pages);
    const steps = tetris("show", quiz, "--steps").split("\n\n").slice(0, -1);
    assert.deepEqual(steps.map((step) => step.split("comment: ")[1]), decoder.decode(quiz).map((page) => page.comment));
    assert.equal(tetris("show", quiz, "--format", "json"), tetris("show", moves, "--format", "json"));
  }
});
