import type { Content, Kind } from '../model/content.js';
import type { MetadataFormat } from '../model/record.js';
import type { RightsClaims } from '../model/rights/claims.js';
import type { Alteration } from '../model/rules/alteration.js';
import type { Mapping } from '../model/source.js';
import type { XmlElement } from '../xml/tree.js';

/** What a part inherits from the elements around it, kept so that it can be read again alone. */
export type PartContext = Record<string, string>;

/** The key of a context for `RightsClaims.above`. It changes no output, so no digest covers it. */
export const RIGHTS_ABOVE = 'rightsAbove';

export interface ReadOptions {
  /** The source's language for text that names none. */
  defaultLanguage?: string;
  /** Present when the element is a part. */
  part?: PartContext;
  /** The source's selectors, for a format that has no fixed places for its values. */
  mapping?: Mapping;
}

export interface Reading {
  /** The record's own identifier. It is the key when no OAI-PMH header gives one. */
  identifier?: string;
  /** The dialect's namespace, also where the file declares none. It goes into the provenance. */
  namespace: string;
  content: Content;
  rights: RightsClaims;
  /** Set when the partner marks the whole record as not for the public. Says why. */
  internal?: string;
  /** The record itself says that it is deleted, as a MARC leader can. */
  isDeleted?: boolean;
  /** Each names a kind of oddity, with no value in it, so that a run can count them. */
  warnings?: string[];
  /** For a format that brings its own public header. Otherwise Sheaf derives these. */
  header?: { languages: string[]; baseUrl?: string; publisher?: string };

  // No reader sets the rest. They come from the source's selectors and rules.

  /** Present when a selector or a rule changed something. */
  alteration?: Alteration;
  /** The position of the rule that leaves the record out. */
  skippedBy?: number;
  /** The XPath selectors that found nothing in it. */
  idleSelectors?: string[];
}

export interface PartPlace {
  /** Unique within the whole, and the same each time that the same part is read. */
  key: string;
  /** Absent for a part directly below the whole. */
  parentKey?: string;
  context: PartContext;
}

/** For a format whose document holds further records: the components of a finding aid. */
export interface PartRules {
  isPart(element: XmlElement): boolean;
  /**
   * Makes the function that places the parts of one document. It is called as each part ends, so
   * children come before their parent, and ancestors are read only as far as that point. Ended
   * parts have been replaced by slots (see `parts.ts`). Undefined drops a part for good.
   */
  placer(root: XmlElement): (part: XmlElement) => PartPlace | undefined;
}

/** Texts that are put aside, outside memory. The first has the place 0. */
export interface TextSpool {
  put(text: string): void;
  at(place: number): string;
}

/** Takes a root's children one by one, and then gives each record as a document of its own. */
export interface Divider {
  add(child: XmlElement): void;
  readonly isEmpty: boolean;
  records(): Iterable<{ text: string; line: number }>;
}

/** For a root that holds any number of records, whose elements refer to each other: `rdf:RDF`. */
export interface DivisionRules {
  /** With none, the root is not of this format after all. With one, it is read as it stands. */
  count(root: XmlElement): number;
  divider(root: XmlElement, spool: TextSpool): Divider;
  /** Found in the text of any root that has records of this format, however broken it is. */
  sign: RegExp;
  /** The start tag of a child of the root, as no element directly inside such a child is written. */
  childTag: RegExp;
  /**
   * Well-formed children that hold `mark`, and take the place of a broken one in each record that
   * it belongs to. Undefined if the damage hides which those are.
   */
  standIn(broken: string, mark: string): string | undefined;
}

/** For a root that is a record, and may hold records of other formats too. */
export interface Embedding {
  /** The names of the readers whose records are looked for inside it. */
  readers: string[];
  /** Which of the root and the roots found inside it are records. */
  recordsAmong(root: XmlElement, inner: XmlElement[], hasHeader: boolean): XmlElement[];
}

interface ReaderIdentity {
  /** Stored with each original, to find this reader again. Never change it. */
  name: string;
  /** Raise it with any change to what `read` gives. Stored originals are then read again. */
  version: number;
  /** The kind of content that it gives. */
  kind: Kind;
}

/** Reads a format of XML. */
export interface XmlReader extends ReaderIdentity {
  /** Local names of the elements that can be a record. */
  roots: string[];
  /** Asked at the start tag, so only the name, attributes and ancestors are known. */
  matches(root: XmlElement): boolean;
  /**
   * For a root that has no namespace of its own and a name that others use too, such as `record`.
   * Asked at the start tag of each child: true if that shows its parent to be of this format.
   */
  identifiesParent?(child: XmlElement): boolean;
  /** Subtrees that are checked but never kept, such as a codebook's variables. */
  skips?(element: XmlElement): boolean;
  /** Elements that are for staff only. A source's selectors never see them, nor what they hold. */
  isForStaff?(element: XmlElement): boolean;
  /** It only adds to another record under the same OAI-PMH header, as MARC's holdings do. */
  isAttachment?(root: XmlElement): boolean;
  parts?: PartRules;
  division?: DivisionRules;
  /**
   * Partners also use its root as a mere wrapper. Records of other formats inside it are then read
   * in its place, or beside it if `division` counts records of its own.
   */
  mayWrap?: true;
  /** With `mayWrap`: decides between the root and the records inside it. */
  embeds?: Embedding;
  /**
   * Pure, never throws on odd content, and leaves the tree as it is. The gate judges the result.
   * It throws `UnreadableRecord` if the content turns out to be in another format.
   */
  read(root: XmlElement, options: ReadOptions): Reading;
}

/**
 * Reads a format that uses the root element of another, as OpenAIRE uses DataCite's. Its records are
 * found by that format's reader and stored under that reader's name, and it gives the same `kind`.
 */
export interface Dialect extends Pick<XmlReader, 'version' | 'read' | 'isForStaff'> {
  /** The name of that reader. */
  of: string;
  /** Asked of the whole record. */
  matches(root: XmlElement): boolean;
}

/** Reads a format that is not XML. What finds the records in a file or a reply names this reader. */
export interface TextReader extends ReaderIdentity {
  mediaType: string;
  /** Its content is served exactly as it was written, so no value is cleaned. */
  isVerbatim?: true;
  /** It follows the source's `id` and `fields` itself. */
  isMapped?: true;
  /** Pure. Throws `UnreadableRecord` for a text that is no record of this format. */
  read(text: string, options: ReadOptions): Reading;
}

export type Reader = XmlReader | TextReader;

/** A published record, as a writer sees it. */
export interface Renderable {
  /** Gated media are already gone from it. */
  content: Content;
  /** The canonical statement that decided the tier. */
  statement?: string;
  /** Addresses of gated media. None may appear anywhere in the output. */
  withheld: string[];
  /** Addresses of open media that a rule took out of `content`. The partner's own XML keeps them. */
  unlisted?: string[];
  /** What the record was read from. `root()` gives a tree that the writer may change. */
  original?: { reader: string; namespace: string; isPart: boolean; root(): XmlElement };
}

export interface FormatWriter extends MetadataFormat {
  /** Raise it with any change to what `offers` or `write` gives. Records are then written again. */
  version: number;
  /** The only kinds of content that it can offer. A new version leaves all others alone. */
  kinds?: Kind[];
  /** It is written from the original, so any change to that is a change to the record. */
  fromOriginal?: true;
  /** It never writes an `xs:ID`, so its XML need not be searched for them. */
  hasNoIds?: true;
  offers(record: Renderable): boolean;
  /**
   * One root element that declares its namespaces, `xmlns:xsi` and `xsi:schemaLocation`, written
   * with `xml/write.ts`. For a part: the fragment that fills its slot in the whole.
   */
  write(record: Renderable): string;
}

/** How a partner's ListMetadataFormats names a format that we read. */
export interface Offer {
  /** Tried on `metadataNamespace`. */
  namespace: RegExp;
  /** Tried on `metadataPrefix`, where the namespace alone does not tell the format. */
  prefix?: RegExp;
  /** `sheaf probe` recommends the highest. `oai_dc` has 10, DataCite 50 and LIDO 80. */
  rank: number;
}

/** What a format's folder exports. */
export interface Format {
  /** Its usual names, for the messages that list what Sheaf reads. */
  labels?: string[];
  offers?: Offer[];
  readers: Reader[];
  dialects?: Dialect[];
  writers: FormatWriter[];
}
