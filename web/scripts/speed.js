// Times the built page: node scripts/speed.js BROWSER FILE. CPU time is that of the page's process, with its workers.

import { context } from "esbuild";
import { chromium } from "playwright-core";

const [executablePath, file = ""] = process.argv.slice(2);
const server = await context({});
const { port } = await server.serve({ servedir: "dist", host: "127.0.0.1" });
const browser = await chromium.launch({ executablePath, args: ["--disable-gpu"] });
const [page, system] = [await browser.newPage(), await browser.newBrowserCDPSession()];
page.setDefaultTimeout(0);

async function cpuSeconds() {
  const { processInfo } = await system.send("SystemInfo.getProcessInfo");
  return processInfo.reduce((sum, { type, cpuTime }) => sum + (type === "renderer" ? cpuTime : 0), 0);
}

/** @param {() => Promise<unknown>} work */
async function timed(work) {
  const [cpu, wall] = [await cpuSeconds(), performance.now()];
  await work();
  return `${((performance.now() - wall) / 1000).toFixed(2)} s, ${((await cpuSeconds()) - cpu).toFixed(2)} s of CPU`;
}

// Playwright's own waits would take much of the time.
/** @param {string} selector */
const shown = (selector) => page.waitForFunction((it) => document.querySelector(it), selector, { polling: 50 });

console.log(
  "From the first request to the first tree:",
  await timed(async () => {
    await page.goto(`http://127.0.0.1:${port}/`, { waitUntil: "commit" });
    await shown("figure");
  }),
);
await page.click("nav a[href='#file']");
const [chooser] = await Promise.all([page.waitForEvent("filechooser"), page.click(".empty .primary")]);
const time = await timed(() => chooser.setFiles(file).then(() => shown("[aria-label='The open file']")));
console.log(`${await page.textContent("[aria-label='The open file'] .hint")}:`, time);
await browser.close();
await server.dispose();
