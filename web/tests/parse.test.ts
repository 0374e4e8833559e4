import assert from "node:assert/strict";
import { test } from "node:test";
import {
  button,
  eventually,
  expectText,
  expectTrees,
  giveFile,
  parirala,
  ready,
  requests,
  scratch,
  visit,
} from "./support";

const labelled = (text: string, ...flags: string[]) => parirala("parse", "-f", "labelled", "--text", text, ...flags);

test("typed text gets the command line's trees, tags, languages, confidences and heads", async (t) => {
  const page = await visit(t);
  const text = "Nag-order ako ng milk tea kanina. Ang tagal ng delivery!";
  await page.getByLabel("Type or paste").fill(text);
  await expectTrees(page, labelled(text));
  const { words, tree } = JSON.parse(parirala("parse", "-f", "json", "--text", text).split("\n")[0] ?? "");
  const first = page.locator("figure").first();
  const texts = (selector: string) => first.locator(selector).allTextContents();
  assert.deepEqual(
    await texts(".tag"),
    words.map((word: { pos: string }) => word.pos),
  );
  assert.deepEqual(
    await texts(".language"),
    words.map((word: { lang: string }) => word.lang),
  );
  const percents = tree.map((phrase: { confidence: number }) => `${Math.round(100 * phrase.confidence)}`);
  assert.deepEqual(await texts(".phrase small"), percents);
  await button(page, "Heads").click();
  const relations = words.map((word: { relation: string }) => word.relation);
  const drawn = relations.filter((relation: string) => relation !== "root" && relation !== "punct");
  assert.deepEqual((await texts("text")).sort(), drawn.sort());
});

test("the merges are those of --explain, and the tree grows with them", async (t) => {
  const page = await visit(t);
  const text = "Bumili siya ng bagong laptop sa mall.";
  await page.getByLabel("Type or paste").fill(text);
  await expectTrees(page, labelled(text));
  await page.getByText("Step through").click();
  const counts = [...parirala("parse", "--explain", "--text", text).matchAll(/count (\d+)/g)].map((found) => found[1]);
  await page.locator(".phrase.unbuilt").first().waitFor();
  const shown = await page.locator(".merges td:nth-child(4)").allTextContents();
  assert.deepEqual(
    shown.map((count) => count.replaceAll(",", "")),
    counts,
  );
  for (const _ of counts) await button(page, "Next merge").click();
  assert.equal(await page.locator(".phrase.unbuilt").count(), 0);
});

test("a model is fetched only when it is chosen, and the choice is remembered", async (t) => {
  const page = await visit(t);
  const models = () => requests.filter((path) => path.endsWith(".grammar"));
  assert.deepEqual(models(), ["/dist/taglish.grammar"]);
  const text = "Voy a comprar los tickets mañana.";
  await page.getByLabel("Type or paste").fill(text);
  await page.getByLabel("Grammar", { exact: true }).selectOption("Spanish-English");
  await expectTrees(page, labelled(text, "--grammar", "es-en"));
  await page.reload();
  await ready(page);
  await eventually(async () => assert.deepEqual(models().slice(1), ["/dist/es-en.grammar", "/dist/es-en.grammar"]));
});

test("a grammar file is used, and a bad one is refused", async (t) => {
  const page = await visit(t);
  const [text, path] = ["Kumain kami sa canteen", "../tests/stored/v1/sample.grammar"];
  const choose = () => page.getByLabel("Grammar", { exact: true }).selectOption("Open a grammar file…");
  await giveFile(page, path, choose);
  await page.getByText("About the grammar: sample.grammar").waitFor();
  await giveFile(page, scratch("notes.grammar", "not one"), choose);
  await expectText(page.getByRole("alert"), /notes.grammar: not a parirala grammar/);
  await page.getByLabel("Type or paste").fill(text);
  await expectTrees(page, labelled(text, "--grammar", path));
});
