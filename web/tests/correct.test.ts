import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { type TestContext, test } from "node:test";
import type { BrowserContextOptions, Page } from "playwright-core";
import {
  button,
  corpus,
  eventually,
  expectText,
  expectTrees,
  goTo,
  offer,
  open,
  parirala,
  ready,
  saved,
  scratch,
  visit,
} from "./support";

// The tree is given, so that these tests don't depend on what a model makes of the words.
const START = "[S Kumain [VP kami sa] canteen busog na ako]";

async function editor(t: TestContext, options?: BrowserContextOptions): Promise<Page> {
  const page = await visit(t, options);
  await open(page, scratch("one.brackets", `${START}\n`));
  await goTo(page, "Correct");
  await expectTrees(page, START);
  return page;
}

const word = (page: Page, form: string) => page.locator("button.word", { hasText: form });

async function press(page: Page, keys: string): Promise<void> {
  for (const key of keys.split(" ")) await page.keyboard.press(key);
}

test("every edit can be made by mouse", async (t) => {
  const page = await editor(t);
  const tools = page.getByLabel("Tools");
  await word(page, "sa").dragTo(word(page, "canteen"));
  await button(tools, "NP").click();
  await expectTrees(page, "[S Kumain kami [NP sa canteen] busog na ako]");
  await button(tools, "PP").click();
  await word(page, "busog").click();
  await word(page, "ako").click({ modifiers: ["Shift"] });
  await tools.getByLabel("Another label").fill("CP");
  await press(page, "Enter");
  await word(page, "busog").click();
  await button(tools, "Split").click();
  await expectTrees(page, ["[S Kumain kami [PP sa canteen]]", "[CP busog na ako]"]);
  await button(page, "Join these sentences").click();
  await expectTrees(page, "[S [S Kumain kami [PP sa canteen]] [CP busog na ako]]");
  await page.locator("button.phrase", { hasText: "PP" }).click();
  await button(tools, "Unbracket").click();
  await expectTrees(page, "[S [S Kumain kami sa canteen] [CP busog na ako]]");
  await word(page, "kami").click();
  await tools.getByLabel("Tag").selectOption("SYM");
  await button(tools, "mixed").click();
  await expectText(word(page, "kami"), /SYM\s+kami\s+mixed/);
  for (let edit = 0; edit < 8; edit++) await button(tools, "Undo").click();
  await expectTrees(page, START);
  assert.equal(await page.getByLabel("Corrections").count(), 0);
});

test("every edit can be made by keyboard, and a bad one is refused", async (t) => {
  const page = await editor(t);
  await press(page, "ArrowUp Delete");
  await expectText(page.getByRole("alert"), /top bracket/);
  await press(
    page,
    "ArrowDown ArrowRight ArrowUp Delete ArrowLeft ArrowRight 2 ArrowRight Shift+ArrowRight 2 3 ArrowRight s",
  );
  await expectTrees(page, ["[S Kumain [NP kami] [PP sa canteen]]", "[S busog na ako]"]);
  const before = await word(page, "busog").locator(".language").innerText();
  await press(page, "l t s y Enter");
  await expectText(word(page, "busog"), new RegExp(`^SYM\\s+busog\\s+(?!${before})\\w+$`));
  await press(page, "ArrowLeft j");
  await expectTrees(page, "[S [S Kumain [NP kami] [PP sa canteen]] [S busog na ako]]");
  await press(page, "z z Control+z y");
  await expectTrees(page, ["[S Kumain [NP kami] [PP sa canteen]]", "[S busog na ako]"]);
  await press(page, "Enter");
  await page.getByText("Nothing is left to check").waitFor();
});

test("on a phone two taps select a run, and no view is wider than the screen", async (t) => {
  const page = await editor(t, { viewport: { width: 390, height: 844 }, hasTouch: true });
  await word(page, "sa").tap();
  await word(page, "canteen").tap();
  await button(page, "PP").tap();
  await expectTrees(page, "[S Kumain kami [PP sa canteen] busog na ako]");
  await open(page, corpus("reviews.csv"));
  await button(page, "Tree").tap();
  for (const [view, part] of Object.entries({ Parse: "figure", File: "figure", Table: ".heat", Correct: ".tools" })) {
    await goTo(page, view);
    await page.locator(`${part}:visible`).first().waitFor();
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), view);
  }
});

test("corrections come least certain first, outlast everything, and suit score and learn", async (t) => {
  const page = await visit(t);
  const sample = corpus("taglish.txt");
  const order = parirala("parse", sample, "--least-certain", "-f", "text").split("\n");
  const expectPost = (rank: number) =>
    page
      .getByLabel("The post")
      .getByText(order[rank] ?? "", { exact: true })
      .waitFor();
  await open(page, sample);
  await goTo(page, "Correct");
  await expectPost(0);
  await press(page, "ArrowRight Shift+ArrowRight 7 l");
  await page.locator("button.phrase.selected", { hasText: "SBAR" }).waitFor();
  const tree = (await page.locator("figure:visible").first().getAttribute("aria-label")) ?? "";
  await button(page, "Accept").click();
  await expectPost(1);
  await press(page, "ArrowRight ArrowRight s Enter");
  await page.getByText("Post 3 of").waitFor();
  const file = readFileSync(await saved(page, "Save corrections"), "utf8");

  await offer(page, scratch("bad.xlsx", "no"));
  await page.getByRole("alert").waitFor();
  await open(page, corpus("reviews.csv"));
  await page.reload();
  await ready(page);
  await open(page, sample);
  await goTo(page, "Correct");
  await page.getByText("Post 3 of").waitFor();
  const path = await saved(page, "Save corrections");
  assert.equal(readFileSync(path, "utf8"), file);
  assert.equal(parirala("convert", path, "-f", "labelled").split("\n")[0], tree);

  const score = JSON.parse(parirala("score", path, "-f", "json"));
  const figures = ["bracket_f1", "labelled_f1", "upos_f1", "language_accuracy"].map((key) => score[key].toFixed(2));
  await eventually(async () => assert.deepEqual(await page.locator("dd").allTextContents(), figures));
  parirala("learn", path, "--from", "builtin", "--passes", "1", "-o", scratch("mine.grammar"));
  assert.match(parirala("grammar", scratch("mine.grammar")), /corrections\.conllu/);
});

test("two tabs share their corrections, and full storage is told", async (t) => {
  const page = await editor(t);
  const other = await page.context().newPage();
  await other.goto(page.url().replace("#correct", ""));
  await button(other, "Correct this").click();
  await button(other, "Accept").click();
  await page.getByText("1 post checked").waitFor();
  await page.evaluate(() => {
    for (let size = 1 << 23; size >= 1; size /= 2) {
      try {
        localStorage.setItem(`${size}`, "x".repeat(size));
      } catch {}
    }
  });
  await button(page, "Accept").click();
  await expectText(page.getByRole("alert"), /storage is full/);
  assert.equal(readFileSync(await saved(page, "Save corrections"), "utf8").match(/# newpar/g)?.length, 2);
});

test("when the engine fails it starts afresh, and no correction is lost", async (t) => {
  const page = await editor(t);
  await press(page, "2");
  await page.getByText("1 post checked").waitFor();
  await expectText(page.locator("dd").first(), /\d/);
  // It stands in for memory running out in the middle of a call.
  await page.workers()[1]?.evaluate(() => {
    const { decode } = TextDecoder.prototype;
    TextDecoder.prototype.decode = () => {
      TextDecoder.prototype.decode = decode;
      throw new WebAssembly.RuntimeError("unreachable");
    };
  });
  await press(page, "3");
  await expectText(page.getByRole("alert"), /more than the page could handle/);
  await press(page, "4");
  await expectTrees(page, START.replace("Kumain", "[VP Kumain]"));
  await goTo(page, "File");
  await page.getByText("Parse a whole file").waitFor();
});
