// The page's handle on the engine.

import type { Calls } from "./calls";
import { connect } from "./channel";
import { fetchFile, seal } from "./network";

/** It gets a `restart` event when the engine has had to start afresh, with no file open. */
export const engineEvents = new EventTarget();

/** The smallest module that has an instruction of relaxed SIMD, with which the parser is up to twice as fast. */
const RELAXED = Uint8Array.from(atob("AGFzbQEAAAABBQFgAAF7AwIBAAoPAQ0AQQH9D0EC/Q/9gAIL"), (byte) => byte.charCodeAt(0));

const started = fetchFile(WebAssembly.validate(RELAXED) ? "engine.wasm" : "engine-plain.wasm").then(async (file) => {
  seal();
  const ask = connect(ENGINE_WORKER);
  await ask({ call: "start", file });
  return ask;
});

export async function call<Name extends keyof Calls>(
  name: Name,
  request: Parameters<Calls[Name]>[0],
): Promise<ReturnType<Calls[Name]>> {
  try {
    return (await (
      await started
    )({ call: name, ...request })) as ReturnType<Calls[Name]>;
  } catch (error) {
    if ((error as Error).name === "Restart") engineEvents.dispatchEvent(new Event("restart"));
    throw error;
  }
}
