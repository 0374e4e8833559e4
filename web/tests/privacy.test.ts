import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { test } from "node:test";
import { button, goTo, open, requests, saved, scratch, visit } from "./support";

const OWN_FILES = ["", "engine.wasm", "main.js", "style.css", "taglish.grammar"].map((name) => `/dist/${name}`);

test("once loaded the page makes no request, and markup in a file stays text", async (t) => {
  const page = await visit(t);
  const made: string[] = [];
  page.context().on("request", (request) => made.push(request.url()));
  const markup = "<img/src=x.png>";
  await open(page, scratch("marked&up.tsv", `# note = ${markup}\nsa\ttl\tADP\n${markup}\ten\tNOUN\nna\ttl\tPART\n`));
  await page.locator(".word", { hasText: markup }).waitFor();
  await saved(page, "Save sentences");
  await goTo(page, "Table");
  await page.locator(".heat button").first().click();
  await page.locator("mark", { hasText: markup }).waitFor();
  await saved(page, "Save the report");
  await goTo(page, "Correct");
  await button(page, "Accept").click();
  await page.getByLabel("Corrections").getByText(markup).waitFor();
  await saved(page, "Save corrections");
  assert.equal(await page.locator("img").count(), 0);
  assert.deepEqual(
    made.filter((address) => !address.startsWith("blob:")),
    [],
  );
  assert.deepEqual(requests.toSorted(), OWN_FILES);
});

test("the browser refuses the page and its engine even the page's own host", async (t) => {
  const page = await visit(t);
  const reaches = (address: string) =>
    fetch(address).then(
      () => true,
      () => false,
    );
  const address = new URL("style.css", page.url()).href;
  assert.equal(await page.evaluate(reaches, address), false);
  const workers = await Promise.all(page.workers().map((worker) => worker.evaluate(reaches, address)));
  assert.deepEqual(workers, [true, false], "only the worker that fetches models can");
});

test("no model is linked into the engine", () => {
  assert.ok(statSync("dist/engine.wasm").size < 8e6);
});
