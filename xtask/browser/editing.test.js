// The buttons edit the user's text in place, and every change can be taken back.
import { once } from "node:events";
import { test } from "node:test";
import { onPage, startServer, testBoth } from "./harness.js";

testBoth("with a mistake marked, Remove takes out that move and no other", async ({ page, sees, holds }) => {
  await page.fill("#moves", "L00,J04,T29,S02,T01");
  await sees("#fault", "move 3");
  await page.click("#remove");
  await holds("#moves", "L00,J04,S02,T01");
  await page.click("#undo");
  await holds("#moves", "L00,J04,T29,S02,T01");
  await page.click("#redo");
  await holds("#moves", "L00,J04,S02,T01");

  await page.fill("#moves", "L00,J04,what,S02");
  await sees("#fault", "move 3");
  await page.click("#remove");
  await holds("#moves", "L00,J04,S02");
});

testBoth("text that was undone outlives the next change", async ({ page, holds }) => {
  await page.fill("#moves", "O00,T24");
  await page.click("#undo");
  await page.selectOption("#palette", "gerasimov");
  for (const text of ["", "O00,T24"]) {
    await page.click("#undo");
    await holds("#moves", text);
  }
});

testBoth("an edit stays in the game on the screen", async ({ page, isAt, holds }) => {
  await page.fill("#moves", "O00,O02\nI00");
  await isAt("Move 1 of 1");
  await page.click("#remove");
  await holds("#moves", "O00,O02\n[]");
  await page.click("#drop");
  await holds("#moves", "O00,O02\nT03");
  await page.selectOption("#games", "1");
  await isAt("Move 2 of 2");
  await page.click("#remove");
  await holds("#moves", "O00\nT03");
});

testBoth("a typo in the starting board costs no moves", async ({ page, sees, holds, setBoard }) => {
  await page.fill("#moves", "L00,J04");
  await setBoard("###?######");
  await sees("#fault", "?");
  await page.click("#remove");
  await sees("#shared", "Mend the mistake");
  await page.click("#undo");
  await holds("#board", "");
  await holds("#moves", "L00,J04");
});

testBoth("the other games and the comments stay", async ({ page, isAt, holds, above }) => {
  await page.fill("#moves", "# mine\nO00\nO02 # second\nO04,O06 # last");
  await isAt("Move 2 of 2");
  await page.click("#remove");
  await holds("#moves", "# mine\nO00\nO02 # second\nO04 # last");
  await page.click("#pieces [value=O]");
  await page.click("#player canvas", await above(8));
  await holds("#moves", "# mine\nO00\nO02 # second\nO04,O08 # last");
});

testBoth("a piece goes into a quoted list before its mistake", async ({ page, sees, holds, above }) => {
  await page.fill("#moves", '1) "O00, O02, I09, O04" -> 0');
  await sees("#fault", "move 3");
  await page.click("#player canvas", await above(7));
  await holds("#moves", '1) "O00, O02, T06, I09, O04" -> 0');
});

testBoth("a refused fumen is not replaced", async ({ page, sees, holds }) => {
  await page.fill("#moves", "v115@vhA");
  await sees("#fault", "fumen");
  await page.click("#drop");
  await sees("#shared", "Mend the mistake");
  await holds("#moves", "v115@vhA");
});

testBoth("a piece is placed at the step on the screen", async ({ page, isAt, holds, above }) => {
  await page.fill("#moves", "O00,O02,O04");
  await isAt("Move 3 of 3");
  await page.fill("input[type=range]", "1");
  await page.click("#pieces [value=I]");
  await page.click("#turn");
  await page.click("#player canvas", await above(9));
  await holds("#moves", "O00,I19,O02,O04");
  await isAt("Move 2 of 4: I19");
});

testBoth("Clear and typing can be taken back", async ({ page, holds, stopClock }) => {
  await stopClock();
  await page.locator("#moves").pressSequentially("O00,T24");
  await page.click("#clear");
  await holds("#moves", "");
  await page.keyboard.press("Control+z");
  await holds("#moves", "O00,T24");
  await page.keyboard.press("Control+z");
  await holds("#moves", "O00,");
  await page.keyboard.press("Control+Shift+z");
  await holds("#moves", "O00,T24");
});

testBoth("a game is played by keyboard alone", async ({ page, holds }) => {
  const isOnBoard = () => page.evaluate(() => document.activeElement.matches("#player canvas"));
  for (let tabs = 0; tabs < 40 && !(await isOnBoard()); tabs++) await page.keyboard.press("Tab");
  for (const key of ["o", "Enter", "ArrowRight", "ArrowRight", "Enter", "i", "ArrowUp", "ArrowLeft", "Enter"]) {
    await page.keyboard.press(key);
  }
  await holds("#moves", "O04,O06,I15");
  await page.keyboard.press("Backspace");
  await holds("#moves", "O04,O06");
});

test("with the server stopped, nothing that was typed is lost", async () => {
  const { child, url } = await startServer();
  const typeAndStop = async ({ page, sees, isAt, hides, holds }) => {
    await page.fill("#moves", "O00");
    await isAt("Move 1 of 1");
    child.kill();
    await once(child, "exit");
    await page.fill("#moves", "O00,O02,O04");
    await sees("#fault", "does not answer");
    await hides(".player-lines");
    await page.click("#remove");
    await sees("#shared", "does not answer");
    await holds("#moves", "O00,O02,O04");
    await page.click("#clear");
    await page.click("#undo");
    await holds("#moves", "O00,O02,O04");
  };
  await onPage(url, typeAndStop).finally(() => child.kill());
});

test("with the server stopped, no drawn cell stays beside the old rate", async () => {
  const { child, url } = await startServer();
  const drawAndStop = async ({ page, sees, becomes, opener, cell }) => {
    await opener();
    child.kill();
    await once(child, "exit");
    await cell(4, 0).click();
    await sees("#shared", "does not answer");
    await becomes(() => cell(4, 0).getAttribute("aria-pressed"), "false");
    await page.fill("#pattern", "*p5");
    await sees("#solve-fault", "does not answer");
    await becomes(() => page.textContent("#rate"), "");

    const again = await startServer(new URL(url).port);
    await page.click("#resume").then(() => sees("#rate", "/2520")).finally(() => again.child.kill());
  };
  await onPage(url, drawAndStop).finally(() => child.kill());
});
