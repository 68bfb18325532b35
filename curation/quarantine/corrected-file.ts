import type { FileKind, InputStart } from '../../ingest/files/kind.js';
import type { Ingestion } from '../../ingest/run/ingestion.js';
import type { Received } from '../../ingest/run/received.js';
import { messageOf } from '../../model/errors.js';

/** Corrected rows or JSON, which are read as a file of their kind is. It stands in for a `Document`. */
export class CorrectedFile {
  /** How many have been found so far. */
  records = 0;
  truncated: string | undefined;
  private problem: string | undefined;

  constructor(
    private readonly kind: FileKind,
    private readonly start: Pick<InputStart, 'name' | 'head'>,
    private readonly ingestion: Ingestion,
  ) {}

  async *read(chunks: AsyncIterable<Buffer>): AsyncGenerator<Received[]> {
    const input = { ...this.start, incidental: false, isCorrection: true, chunks };
    const steps = this.kind.read(input, this.ingestion);
    let step = await steps.next();
    for (; !step.done; step = await steps.next()) {
      const received = [...step.value];
      this.records += received.length;
      yield received;
    }
    const { problem, failure, truncated } = step.value;
    this.problem = failure === undefined ? problem : messageOf(failure);
    this.truncated = truncated;
  }

  whyEmpty(): string | undefined {
    return this.problem;
  }
}
