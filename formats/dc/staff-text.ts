/** The sentences that DSpace writes into `description.provenance` as an item is deposited. */
const DEPOSIT_LOG = [
  /^(?:Made available in|Restored into) DSpace on \d/,
  /^(?:Step: .{1,100})?(?:Submitted|Approved for entry into archive|Rejected|Item (?:withdrawn|reinstated)) by .{1,500}? on \d{4}-\d\d-\d\dT\d/,
  /\bNo\. of bitstreams: \d/,
];

/**
 * Whether a text is from DSpace's log of a deposit, which names depositors and their e-mail
 * addresses. Crosswalks often pass it on as a plain description.
 */
export const isDepositLog = (text: string): boolean => DEPOSIT_LOG.some((line) => line.test(text));

/** Whether an element of Dublin Core is DSpace's `description.provenance`, by its name or its text. */
export const isProvenanceNote = (local: string, text: string): boolean =>
  /^(?:description|provenance)/i.test(local) &&
  (/\.provenance$/i.test(local) || isDepositLog(text));
