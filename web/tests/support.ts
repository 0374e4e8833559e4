// A browser, the built page under a sub-path, and the command line to compare it with.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after, type TestContext } from "node:test";
import { context } from "esbuild";
import { type BrowserContextOptions, chromium, type Locator, type Page } from "playwright-core";

const BINARY = process.env.PARIRALA ?? assert.fail("set PARIRALA to a parirala binary built from this checkout");
const onPath = process.env.PATH?.split(delimiter).map((folder) => join(folder, "chromium"));
const executablePath = process.env.CHROMIUM ?? onPath?.find(existsSync) ?? assert.fail("set CHROMIUM to a browser");

/** The paths that the server has been asked for since the latest `visit`. */
export const requests: string[] = [];

const folder = mkdtempSync(join(tmpdir(), "workbench-"));
const server = await context({});
const onRequest = ({ path }: { path: string }) => requests.push(path);
const { port } = await server.serve({ servedir: ".", host: "127.0.0.1", onRequest });
const browser = await chromium.launch({ executablePath, args: ["--disable-gpu"] });

after(async () => {
  await browser.close();
  await server.dispose();
  rmSync(folder, { recursive: true });
});

export function parirala(...args: string[]): string {
  return execFileSync(BINARY, args, { encoding: "utf8", maxBuffer: 1 << 28, stdio: "pipe" });
}

export function corpus(name: string): string {
  return join("..", "corpora", name);
}

/** The path of a file that lasts until the tests end. */
export function scratch(name: string, content?: string | Buffer): string {
  if (content !== undefined) writeFileSync(join(folder, name), content);
  return join(folder, name);
}

export async function ready(page: Page): Promise<void> {
  await page.getByText("About the grammar").waitFor();
}

/** The page in a fresh profile. The test fails if it throws anything. */
export async function visit(test: TestContext, options: BrowserContextOptions = {}): Promise<Page> {
  const profile = await browser.newContext(options);
  const page = await profile.newPage();
  const errors: Error[] = [];
  page.on("pageerror", (error) => errors.push(error));
  page.setDefaultTimeout(60_000);
  test.after(async () => {
    await profile.close();
    assert.deepEqual(errors, []);
  });
  requests.length = 0;
  await page.goto(`http://127.0.0.1:${port}/dist/`);
  await ready(page);
  return page;
}

export function button(within: Page | Locator, name: string | RegExp): Locator {
  return within.getByRole("button", { name, exact: true });
}

export async function goTo(page: Page, view: string): Promise<void> {
  await page.getByRole("link", { name: view }).click();
}

/** Answers the file dialog that `action` opens. */
export async function giveFile(page: Page, path: string, action: () => Promise<unknown>): Promise<void> {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), action()]);
  await chooser.setFiles(path);
}

export async function offer(page: Page, path: string): Promise<void> {
  await goTo(page, "File");
  await giveFile(page, path, () => button(page, "Open a file…").click());
}

/** Waits until the page has nothing left to do for the file of this name. */
export async function settled(page: Page, name: string): Promise<void> {
  await page.getByLabel("The open file").getByRole("heading", { name, exact: true }).waitFor();
  await eventually(async () => assert.equal(await page.locator(".job").count(), 0));
  await button(page, "Save sentences").waitFor();
}

export async function open(page: Page, path: string): Promise<void> {
  await offer(page, path);
  await settled(page, path.split(/[\\/]/).at(-1) ?? "");
}

/** Presses a button, and gives the path of the file that it saves. */
export async function saved(page: Page, name: string): Promise<string> {
  // Chromium drops a page's downloads past ten in a second.
  await page.waitForTimeout(150);
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  const path = scratch(download.suggestedFilename());
  await download.saveAs(path);
  return path;
}

/** Tries a check until it passes, for at most a minute. */
export async function eventually(check: () => Promise<void>): Promise<void> {
  for (const deadline = Date.now() + 60_000; ; await new Promise((resolve) => setTimeout(resolve, 50))) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

/** Waits until the trees in sight are these, in labelled brackets. */
export function expectTrees(page: Page, expected: string | string[]): Promise<void> {
  const lines = typeof expected === "string" ? expected.trimEnd().split("\n") : expected;
  const shown = () => page.locator("figure:visible").evaluateAll((all) => all.map((tree) => tree.ariaLabel));
  return eventually(async () => assert.deepEqual(await shown(), lines));
}

export function expectText(locator: Locator, expected: RegExp): Promise<void> {
  return eventually(async () => assert.match(await locator.innerText(), expected));
}
