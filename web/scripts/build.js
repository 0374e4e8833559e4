// Builds the static page into dist/.

import { execFileSync } from "node:child_process";
import { copyFileSync, existsSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { buildSync } from "esbuild";

const TARGET = "wasm32-unknown-unknown";
/** @type {{ name: string }[]} */
const MODELS = JSON.parse(readFileSync("src/models.json", "utf8"));
const COMMON = { bundle: true, minify: true, target: "es2023" };

/** @param {string} program @param {string[]} args */
const output = (program, args) => execFileSync(program, args, { encoding: "utf8" }).trim();

/** @param {string} name @param {string} features */
function buildEngine(name, features) {
  const flags = ["--locked", "--package", "parirala-web", "--profile", "web", "--target", TARGET];
  execFileSync("cargo", ["build", ...flags, "--features", features], {
    stdio: "inherit",
    env: { ...process.env, RUSTFLAGS: "-C target-feature=+simd128 --cfg without_models" },
  });
  const workspace = JSON.parse(output("cargo", ["metadata", "--no-deps", "--format-version", "1"]));
  copyFileSync(join(workspace.target_directory, TARGET, "web/engine.wasm"), join("dist", name));
}

/** A worker's code as a string. Only a worker made from one is bound by the page's security policy. @param {string} name */
function worker(name) {
  const { outputFiles } = buildSync({ ...COMMON, entryPoints: [`src/engine/${name}.worker.ts`], write: false });
  return JSON.stringify(outputFiles[0]?.text);
}

if (!existsSync(output("rustc", ["--print", "target-libdir", "--target", TARGET]))) {
  console.error(`Rust lacks the WebAssembly target. Add it with: rustup target add ${TARGET}`);
  process.exit(1);
}
rmSync("dist", { recursive: true, force: true });
mkdirSync("dist");
buildEngine("engine.wasm", "relaxed-simd");
buildEngine("engine-plain.wasm", "");
copyFileSync("src/index.html", "dist/index.html");
for (const { name } of MODELS) copyFileSync(`../grammars/${name}/${name}.grammar`, `dist/${name}.grammar`);
buildSync({
  ...COMMON,
  entryPoints: { main: "src/main.tsx", style: "src/styles/all.css" },
  outdir: "dist",
  define: {
    ENGINE_WORKER: worker("engine"),
    FETCH_WORKER: worker("fetch"),
    SAMPLE: JSON.stringify(readFileSync("../corpora/taglish.txt", "utf8")),
  },
});
