/** Asks at the first call, and gives every later call the same answer. */
export function once<Value>(load: () => Promise<Value>): () => Promise<Value> {
  let answer: Promise<Value> | undefined;
  return () => (answer ??= load());
}
