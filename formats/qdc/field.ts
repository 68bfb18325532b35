/** One value under a name such as `dc.date.issued`, however its format writes that down. */
export interface Field {
  /** `dc` for Dublin Core's elements and terms. Other schemas are as the partner names them. */
  schema: string;
  /** In lower case, as is the qualifier. */
  element: string;
  /** Empty for none. */
  qualifier: string;
  value: string;
  language?: string;
  /** The address that the value stands for. */
  uri?: string;
  /** The vocabulary or the kind of identifier, where it is given apart from the qualifier. */
  scheme?: string;
}

export const DC = 'dc';

/** The name without its schema, such as `date.issued`. */
export const nameOf = ({ element, qualifier }: Field): string =>
  qualifier === '' ? element : `${element}.${qualifier}`;
