// Serves dist/ to this machine alone.

import { context } from "esbuild";

const { port } = await (await context({})).serve({ servedir: "dist", host: "127.0.0.1" });
console.log(`The workbench is at http://127.0.0.1:${port}/`);
