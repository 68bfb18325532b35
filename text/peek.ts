export type Chunks = AsyncIterable<Buffer> | Iterable<Buffer>;

export type Peeked = [head: Buffer, whole: AsyncIterable<Buffer>, close: () => Promise<void>];

/**
 * A stream's start, of at least `size` bytes if it has so many, and the stream with that start
 * still in it. Reading the latter closes the stream; one who does not read it calls `close`.
 */
export async function peek(chunks: Chunks, size: number): Promise<Peeked> {
  const rest = (async function* (): AsyncGenerator<Buffer> {
    yield* chunks;
  })();
  const first: Buffer[] = [];
  for (let length = 0; length < size;) {
    const step = await rest.next();
    if (step.done) break;
    first.push(step.value);
    length += step.value.length;
  }
  const head = Buffer.concat(first);
  const close = async (): Promise<void> => {
    await rest.return(undefined);
  };
  async function* whole(): AsyncGenerator<Buffer> {
    try {
      if (head.length > 0) yield head;
      yield* rest;
    } finally {
      await close();
    }
  }
  return [head, whole(), close];
}
