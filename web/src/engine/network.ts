// All that the page does on the network.

import { connect } from "./channel";

const SEALED = "default-src 'none'; script-src 'wasm-unsafe-eval'; worker-src blob:; img-src data:";

// A worker keeps the policy under which it started.
const ask = connect(FETCH_WORKER);

/** One of the page's own files. */
export async function fetchFile(name: string): Promise<Blob> {
  try {
    return (await ask(new URL(name, location.href).href)) as Blob;
  } catch (error) {
    throw new Error(`${name} could not be fetched: ${(error as Error).message}`);
  }
}

/** Has the browser refuse every request from this page, and from any worker that it starts from now on. */
export function seal(): void {
  const policy = { httpEquiv: "Content-Security-Policy", content: SEALED };
  document.head.append(Object.assign(document.createElement("meta"), policy));
}
