import { BSON, BSONType, type Document } from 'mongodb';

// Reads small documents whose fields are known beforehand. The driver's general reader decodes
// every field's name in every document, which costs a list a tenth more CPU.
//
// A document or an array is its length, its elements and a NUL. An element is a type, a name that
// ends in a NUL, and a value: https://bsonspec.org/spec.html

const { int, string, binData, bool } = BSONType;
/** The bytes of a length or an integer. */
const INT = 4;

function endOfName(bytes: Buffer, at: number): number {
  while (bytes[at]) at++;
  return at;
}

/** Which of these ASCII names stands at `offset`. */
function nameAt(
  bytes: Buffer,
  offset: number,
  length: number,
  names: readonly string[],
): string | undefined {
  for (const name of names) {
    if (name.length !== length) continue;
    let same = 0;
    while (same < length && bytes[offset + same] === name.charCodeAt(same)) same++;
    if (same === length) return name;
  }
  return undefined;
}

/** A string or a binary starts with its length. A string ends in a NUL; a binary has a subtype. */
function lengthAt(bytes: Buffer, type: number, offset: number): number {
  if (type === int) return INT;
  if (type === string) return INT + bytes.readInt32LE(offset);
  if (type === binData) return INT + 1 + bytes.readInt32LE(offset);
  if (type === bool) return 1;
  throw new Error(`a flat document has a value of BSON type ${type}`);
}

function valueAt(bytes: Buffer, type: number, offset: number, length: number): unknown {
  if (type === int) return bytes.readInt32LE(offset);
  if (type === string) return bytes.toString('utf8', offset + INT, offset + length - 1);
  if (type === binData) return bytes.subarray(offset + INT + 1, offset + length);
  return bytes[offset] === 1;
}

function documentAt(bytes: Buffer, start: number, fields: readonly string[]): Document {
  const document: Document = {};
  for (let at = start + INT; bytes[at];) {
    const type = bytes[at] ?? 0;
    const nameEnd = endOfName(bytes, at + 1);
    const name = nameAt(bytes, at + 1, nameEnd - at - 1, fields);
    const length = lengthAt(bytes, type, nameEnd + 1);
    if (name !== undefined) document[name] = valueAt(bytes, type, nameEnd + 1, length);
    at = nameEnd + 1 + length;
  }
  return document;
}

/** The documents in the raw `cursor` of a reply, with these fields. They may have only the types above. */
export function firstBatchOf(cursor: Buffer, fields: readonly string[]): Document[] {
  const batch = [...BSON.onDemand.parseToElements(cursor, 0)].find(([, offset, length]) =>
    nameAt(cursor, offset, length, ['firstBatch']),
  );
  if (!batch) throw new Error('the reply has no documents');
  const [, , , batchOffset] = batch;
  const documents: Document[] = [];
  for (let at = batchOffset + INT; cursor[at]; at += cursor.readInt32LE(at)) {
    at = endOfName(cursor, at + 1) + 1;
    documents.push(documentAt(cursor, at, fields));
  }
  return documents;
}
