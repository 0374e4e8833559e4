// Questions to a worker, which answers them one at a time and in order.

type Reply = { value: unknown } | { error: string; name: string };

/** Starts a worker from its code, and gives the function that asks it something. */
export function connect(code: string): (question: unknown) => Promise<unknown> {
  const worker = new Worker(URL.createObjectURL(new Blob([code], { type: "text/javascript" })));
  const waiting: ((reply: Reply) => void)[] = [];
  worker.onmessage = ({ data }) => waiting.shift()?.(data);
  worker.onerror = () => {
    for (const settle of waiting.splice(0)) settle({ error: "this browser can't run the workbench", name: "Error" });
  };
  return async (question) => {
    worker.postMessage(question);
    const reply = await new Promise<Reply>((settle) => waiting.push(settle));
    if ("error" in reply) throw Object.assign(new Error(reply.error), { name: reply.name });
    return reply.value;
  };
}

/** The worker's side of `connect`. */
export function serve<Question>(answer: (question: Question) => Promise<unknown>): void {
  let latest = Promise.resolve();
  self.onmessage = ({ data }) => {
    latest = latest
      .then(() => answer(data))
      .then(
        (value) => self.postMessage({ value }),
        (error: Error) => self.postMessage({ error: error.message, name: error.name }),
      );
  };
}
