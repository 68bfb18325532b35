import { BSON, BSONType, type Document } from 'mongodb';

// Reads small documents whose fields are known beforehand. The driver's general reader decodes
// every field's name in every document, which costs a list a tenth more CPU.

const { parseToElements } = BSON.onDemand;

/** A string or a binary starts with its length. A string ends in a NUL; a binary has a subtype. */
function valueAt(bytes: Buffer, type: number, offset: number, length: number): unknown {
  if (type === BSONType.int) return bytes.readInt32LE(offset);
  if (type === BSONType.string) return bytes.toString('utf8', offset + 4, offset + length - 1);
  if (type === BSONType.binData) return bytes.subarray(offset + 5, offset + length);
  throw new Error(`a flat document has a value of BSON type ${type}`);
}

/** Which of these ASCII names stands at `offset`. */
function nameAt(
  bytes: Buffer,
  offset: number,
  length: number,
  names: readonly string[],
): string | undefined {
  for (const name of names) {
    let same = 0;
    while (same < length && bytes[offset + same] === name.charCodeAt(same)) same++;
    if (same === length && name.length === length) return name;
  }
  return undefined;
}

/** The documents in the raw `cursor` of a reply, with these fields: integers, strings and binaries. */
export function firstBatchOf(cursor: Buffer, fields: readonly string[]): Document[] {
  const batch = [...parseToElements(cursor, 0)].find(([, offset, length]) =>
    nameAt(cursor, offset, length, ['firstBatch']),
  );
  if (!batch) throw new Error('the reply has no documents');
  const [, , , batchOffset] = batch;
  return Array.from(parseToElements(cursor, batchOffset), ([, , , start]) => {
    const document: Document = {};
    for (const [type, nameOffset, nameLength, offset, length] of parseToElements(cursor, start)) {
      const name = nameAt(cursor, nameOffset, nameLength, fields);
      if (name !== undefined) document[name] = valueAt(cursor, type, offset, length);
    }
    return document;
  });
}
