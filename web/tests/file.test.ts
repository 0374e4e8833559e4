import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, truncateSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import type { Page } from "playwright-core";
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
  requests,
  saved,
  scratch,
  settled,
  visit,
} from "./support";

const SAMPLE = corpus("taglish.txt");

async function savedAs(page: Page, format: string): Promise<string> {
  await page.getByLabel("Format to save in").selectOption(format);
  return readFileSync(await saved(page, "Save sentences"), "utf8");
}

test("the sample corpus is saved as the command line writes it, in every format", async (t) => {
  const page = await visit(t);
  await open(page, SAMPLE);
  const options = page.getByLabel("Format to save in").locator("option");
  const formats = await options.evaluateAll((all) => all.map((option) => (option as HTMLOptionElement).value));
  assert.ok(formats.length >= 14);
  for (const format of formats) {
    const expected = parirala("parse", SAMPLE, "-f", format).replaceAll(SAMPLE, "taglish.txt");
    assert.equal(await savedAs(page, format), expected, format);
  }
});

test("a browser without relaxed SIMD gets the plain engine, and the same results", async (t) => {
  const page = await visit(t);
  await page.addInitScript(() => Object.assign(WebAssembly, { validate: () => false }));
  await page.reload();
  await ready(page);
  await open(page, SAMPLE);
  assert.equal(await savedAs(page, "json"), parirala("parse", SAMPLE, "-f", "json"));
  assert.ok(requests.includes("/dist/engine-plain.wasm"));
});

test("every kind of input gives the command line's trees", async (t) => {
  const page = await visit(t);
  const names = [
    "taglish.tsv",
    "taglish.ptb",
    "reviews.csv",
    "lunch.cha",
    "interview.eaf",
    "interview.TextGrid",
    "interview.srt",
    "interview.txt",
  ];
  const made = [scratch("a.txt.gz", gzipSync(readFileSync(SAMPLE))), scratch("a.jsonl", '{"text": "Tara sa mall"}\n')];
  for (const path of [...names.map(corpus), ...made]) {
    await open(page, path);
    assert.equal(await savedAs(page, "labelled"), parirala("parse", path, "-f", "labelled"), path);
  }
  await open(page, corpus("taglish.conllu"));
  assert.equal(await savedAs(page, "ptb"), parirala("convert", corpus("taglish.conllu"), "-f", "ptb"));
});

test("a workbook whose column is unclear is read once one is picked", async (t) => {
  const page = await visit(t);
  const path = scratch("survey.xlsx");
  execFileSync("python3", [
    "tests/workbook.py",
    path,
    "id,before,after",
    "1,Ang bagal ng wifi dito,Mabilis na ang wifi ngayon",
  ]);
  await offer(page, path);
  await expectText(page.getByRole("alert"), /unclear which column/);
  for (const column of ["after", "before"]) {
    await page.getByLabel("Column of texts").selectOption(column);
    await expectTrees(page, parirala("parse", path, "--column", column, "-f", "labelled"));
  }
});

test("trees are paged and searched", async (t) => {
  const page = await visit(t);
  await open(page, SAMPLE);
  await button(page, "Next page").first().click();
  await expectTrees(page, parirala("parse", SAMPLE, "-f", "labelled").split("\n").slice(10, 20));
  const search = async (pattern: string) => {
    await page.getByLabel("Pattern", { exact: true }).fill(pattern);
    await button(page, "Search").click();
  };
  await search("NP <");
  await expectText(page.getByRole("alert"), /\^/);
  const pattern = "NP{en} > PP";
  await search(pattern);
  await page.getByText(`${parirala("search", pattern, SAMPLE, "--count").trim()} matches in`).waitFor();
  await page.locator(".phrase.match").first().waitFor();
  const rows = parirala("search", pattern, SAMPLE, "-f", "csv").replaceAll(SAMPLE, "taglish.txt");
  assert.equal(readFileSync(await saved(page, "Save matches"), "utf8"), rows);
  const sentences = new Set(
    rows
      .trim()
      .split("\n")
      .slice(1)
      .map((row) => row.split(",")[1]),
  );
  assert.equal((await savedAs(page, "text")).trim().split("\n").length, sentences.size);
  await page.getByText("Example patterns").click();
  for (const example of await page.locator(".patterns button").all()) {
    await example.click();
    const count = parirala("search", await example.innerText(), SAMPLE, "--count").trim();
    await page.getByText(new RegExp(`^${count} match(es)? in`)).waitFor();
  }
});

test("a bad or large file gets its cause, and the open file stays", async (t) => {
  const page = await visit(t);
  await open(page, scratch("some.brackets", "[S tara na]\n[S [NP sige\n"));
  await page.getByText("1 bad record was left out").click();
  await page.getByText("some.brackets:2").waitFor();
  const huge = scratch("huge.txt", "");
  truncateSync(huge, 101e6);
  // It lacks nothing, so the parser spends no time on it.
  const line = (_: unknown, at: number) => `${at + 1}\tna\tna\tPART\t_\t_\t${at && 1}\tdep\t_\tLang=tl\n`;
  const long = scratch("long.conllu.gz", gzipSync(`${Array.from({ length: 100 }, line).join("")}\n`.repeat(20_001)));
  for (const [path, cause] of [
    [scratch("paper.pdf", "%PDF-1.7"), /can't be read/],
    [scratch("broken.xlsx", "PK\x03\x04"), /can't be read as an xlsx workbook/],
    [scratch("empty.txt", ""), /no words/],
    [huge, /over 100 MB/],
    [long, /more than 2000000 words/],
    [scratch("old.txt", Buffer.from("Mañana na lang\n", "latin1")), /set the encoding/],
  ] as const) {
    await offer(page, path);
    await expectText(page.getByRole("alert"), cause);
    await expectTrees(page, "[S tara na]");
  }
  await page.getByLabel("The file that was not opened").getByLabel("Encoding").selectOption("windows-1252");
  await expectTrees(page, parirala("parse", "-f", "labelled", "--text", "Mañana na lang"));
});

test("10,000 posts show progress, can be cancelled, and leave the page free", async (t) => {
  const page = await visit(t);
  const lines = readFileSync(SAMPLE, "utf8").trim().split("\n");
  const post = (_: unknown, index: number) => [1, 7, 11].map((step) => lines[(index * step) % lines.length]).join(" ");
  const path = scratch("posts.txt", `${Array.from({ length: 10_000 }, post).join("\n")}\n`);
  await open(page, SAMPLE);
  await offer(page, path);
  // From inside the page, so that the job can't end first however fast the machine is.
  await page.waitForFunction(() => {
    if (!document.querySelector("progress")?.value) return false;
    document.querySelector<HTMLElement>(".job button")?.click();
    return true;
  });
  await settled(page, "taglish.txt");
  assert.equal(await savedAs(page, "text"), parirala("parse", SAMPLE, "-f", "text"));

  await offer(page, path);
  const shares = await page.evaluate(async () => {
    const seen = new Set<number | undefined>();
    while (document.querySelector("h2")?.textContent !== "posts.txt") {
      await new Promise(requestAnimationFrame);
      seen.add(document.querySelector("progress")?.value);
    }
    return seen.size;
  });
  assert.ok(shares > 3, `the page drew ${shares} states of progress`);
  await settled(page, "posts.txt");
  assert.ok((await savedAs(page, "labelled")) === parirala("parse", path, "-f", "labelled"));
});

test("the table has the command line's counts, pairs, measures and report", async (t) => {
  const page = await visit(t);
  await open(page, SAMPLE);
  await goTo(page, "Table");
  await button(page, /^tl → en/).click();
  const pairs = parirala("table", "examples", "ADP:tl", "NOUN:en", SAMPLE).match(/(?<=«).*(?=»)/g) ?? [];
  await button(page, `ADP:tl then NOUN:en: ${pairs.length}`).click();
  await eventually(async () => assert.deepEqual(await page.locator("mark").allTextContents(), pairs));
  const { m_index } = JSON.parse(parirala("metrics", SAMPLE, "-f", "json"));
  await page.getByRole("row", { name: `M-index ${m_index.toFixed(3)}` }).waitFor();
  assert.equal(readFileSync(await saved(page, "Save the report"), "utf8"), parirala("report", SAMPLE));
  assert.match(readFileSync(await saved(page, "Save as SVG"), "utf8"), /^<svg.*tl → en/s);
});
