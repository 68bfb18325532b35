// The structure of an ISO 2709 record: a leader, a directory, and the fields that it points to.

export const LEADER_SIZE = 24;
const ENTRY_SIZE = 12;
export const [SUBFIELD_START, FIELD_END, RECORD_END] = ['\x1F', '\x1E', '\x1D'];

/** Stands for the tag of a field that a damaged directory no longer names. */
const UNKNOWN_TAG = '???';

export interface RawField {
  tag: string;
  /** Without its terminator. */
  content: string;
}

interface DirectoryEntry {
  tag: string;
  length: number;
  start: number;
}

const numberIn = (digits: string): number => (/^\d+$/.test(digits) ? Number(digits) : NaN);

/** `base` is where the first field starts. */
function directoryOf(record: string, base: number): DirectoryEntry[] {
  const entries: DirectoryEntry[] = [];
  for (let at = LEADER_SIZE; at + ENTRY_SIZE < base; at += ENTRY_SIZE) {
    entries.push({
      tag: record.slice(at, at + 3),
      length: numberIn(record.slice(at + 3, at + 7)),
      start: numberIn(record.slice(at + 7, at + ENTRY_SIZE)),
    });
  }
  return entries;
}

/** The fields of a sound record, or what is wrong with it. */
export function fieldsOf(record: string): RawField[] | string {
  if (!record.endsWith(RECORD_END)) return 'it has no record terminator';
  const stated = record.slice(0, 5);
  // Some systems leave the length open.
  if (!/^[0 ]{5}$/.test(stated) && numberIn(stated) !== record.length) {
    return Number.isNaN(numberIn(stated))
      ? 'its leader does not begin with a length'
      : `its leader gives a length of ${Number(stated)} bytes, but it has ${record.length}`;
  }
  const base = record.indexOf(FIELD_END) + 1;
  if (numberIn(record.slice(12, 17)) !== base || (base - 1 - LEADER_SIZE) % ENTRY_SIZE !== 0) {
    return 'its directory does not end where its leader says';
  }
  const fields: RawField[] = [];
  const starts = new Set<number>();
  for (const [index, { tag, length, start }] of directoryOf(record, base).entries()) {
    const [from, to] = [base + start, base + start + length - 1];
    const content = record.slice(from, to);
    const isField = record[from - 1] === FIELD_END && record.indexOf(FIELD_END, from) === to;
    if (!/^\w{3}$/.test(tag)) return `entry ${index + 1} of its directory has no tag`;
    if (!isField || starts.has(start) || content.includes(RECORD_END)) {
      return `field ${tag} is not where its directory says`;
    }
    starts.add(start);
    fields.push({ tag, content });
  }
  return fields;
}

/** The fields of a damaged record, told by their terminators. */
export function salvageFields(record: string): RawField[] {
  const base = record.indexOf(FIELD_END) + 1;
  if (base === 0) return [];
  const isAligned = (base - 1 - LEADER_SIZE) % ENTRY_SIZE === 0;
  const entries = isAligned ? directoryOf(record, base) : [];
  const contents = record.slice(base).replaceAll(RECORD_END, '').split(FIELD_END);
  const unended = contents.pop();
  const byStart = new Map(entries.map((entry) => [entry.start, entry]));
  let start = 0;
  const fields = contents.map((content, index) => {
    const placed = byStart.get(start);
    start += content.length + 1;
    // A wrong tag could make a private note public, so a doubtful one is left to the curator.
    const inOrder = entries.length === contents.length ? entries[index] : undefined;
    const entry = placed?.length === content.length + 1 ? placed : inOrder;
    return { tag: entry?.tag ?? UNKNOWN_TAG, content };
  });
  return unended ? [...fields, { tag: UNKNOWN_TAG, content: unended }] : fields;
}
