export type ErrorCode =
  | 'USAGE'
  | 'BAD_INPUT'
  | 'BAD_CURSOR'
  | 'NOT_FOUND'
  | 'CONFLICT'
  | 'UNSUPPORTED'
  | 'INTERRUPTED'
  | 'BUSY'
  | 'NO_TEMPORARY_FILE'
  | 'STORE_UNAVAILABLE';

/** An expected failure. Its message is written for the user; anything else thrown is a fault. */
export class SheafError extends Error {
  override readonly name: string = 'SheafError';

  constructor(
    readonly code: ErrorCode,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
