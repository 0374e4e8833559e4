// Texts that scripts/build.js puts in.

declare const ENGINE_WORKER: string;
declare const FETCH_WORKER: string;
declare const SAMPLE: string;
