/** Shares one answer among callers, while it is on its way and for some seconds after. */
export function brieflyCached<Given, Value>(
  seconds: number,
  load: (given: Given) => Promise<Value>,
): (given: Given) => Promise<Value> {
  let answer: Promise<Value> | undefined;
  let expires = 0;
  return (given) => {
    if (answer && performance.now() < expires) return answer;
    expires = Infinity;
    answer = load(given).then(
      (value) => {
        expires = performance.now() + seconds * 1000;
        return value;
      },
      (error: unknown) => {
        expires = 0;
        throw error;
      },
    );
    return answer;
  };
}
