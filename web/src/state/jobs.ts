// Long work, which shows its progress and can be cancelled between its slices.

import { Store } from "./store";

export type JobKind = "open" | "search" | "save" | "study";

export interface Job {
  kind: JobKind;
  title: string;
  /** From 0 to 1, if that is known. */
  share?: number;
  detail?: string;
}

/** Tells how far a job has come. It throws if the job has been cancelled. */
export type Progress = (share?: number, detail?: string) => void;

export const jobs = new Store<Job[]>([]);

const CANCELLED = Symbol();

export function cancel(...kinds: JobKind[]): void {
  jobs.value = jobs.value.filter((job) => !kinds.includes(job.kind));
}

/** Takes the place of any job of the same kind. A cancelled job gives nothing. */
export async function runJob<T>(kind: JobKind, title: string, work: (progress: Progress) => Promise<T>) {
  const job: Job = { kind, title };
  cancel(kind);
  jobs.value = [...jobs.value, job];
  try {
    return await work((share, detail) => {
      if (!jobs.value.includes(job)) throw CANCELLED;
      Object.assign(job, { share, detail });
      jobs.value = [...jobs.value];
    });
  } catch (error) {
    if (error !== CANCELLED) throw error;
    return undefined;
  } finally {
    jobs.value = jobs.value.filter((other) => other !== job);
  }
}

/** Goes through `length` things. `step` does some from an index on, and gives the index of the next. */
export async function inSlices(length: number, progress: Progress, step: (from: number) => Promise<number>) {
  for (let from = 0; from < length; ) {
    from = await step(from);
    progress(from / length);
  }
}
