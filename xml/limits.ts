const MIB = 1024 * 1024;

/** All far above real use. Sizes are in characters. */
export const XML_LIMITS = {
  /** What is kept of one record: skipped sections and components do not count. */
  recordSize: 32 * MIB,
  /** Past so many kept elements, the rest of a record counts towards its size whatever it is. */
  elementsBeforeMeasuring: 100_000,
  depth: 256,
  /** Everything before the root element, the DOCTYPE included. */
  prologSize: MIB,
  entitySize: MIB,
  entityDepth: 16,
  /** All expansions together may reach this, plus `expansionRatio` times the input so far. */
  expansionSize: 10 * MIB,
  expansionRatio: 10,
} as const;

export const inMiB = (size: number): string => `${size / MIB} MiB`;

/** The input as a whole cannot be read any further. */
export class XmlError extends Error {
  override readonly name: string = 'XmlError';
}
