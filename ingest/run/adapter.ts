import type { SourceSettings } from '../../model/source.js';
import type { Ingestion, IngestionOptions } from './ingestion.js';

/** One way of getting a partner's records. */
export interface Adapter<Options extends IngestionOptions = IngestionOptions> {
  /** Whether a source with these settings is read in this way. */
  handles(settings: SourceSettings): boolean;
  /**
   * Hands the source's records to `ingestion.receive`, and ends with `ingestion.settle`. To be able
   * to resume, it gives `ingestion.commit` a cursor, and finds that again in the source's checkpoint.
   */
  read(ingestion: Ingestion, options: Options): Promise<void>;
}
