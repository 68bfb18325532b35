import type { Relation } from '../../model/description.js';
import { distinct, isDefined } from '../../model/lists.js';
import { first, text, type XmlElement } from '../../xml/tree.js';

const joined = (parts: (string | undefined)[], separator: string): string | undefined =>
  parts.filter(isDefined).join(separator) || undefined;

/** The journal, book or proceedings that a work appeared in, such as `Tides, 23 (4), 12–19`. */
export function citationOf(root: XmlElement): Relation[] {
  const part = (name: string): string | undefined => text(first(root, `citation${name}`));
  const conference = joined([part('ConferencePlace'), part('ConferenceDate')], ', ');
  // Numbers alone would name nothing.
  if ((part('Title') ?? conference) === undefined) return [];
  const [edition, issue] = [part('Edition'), part('Issue')];
  const value = joined(
    [
      part('Title'),
      conference,
      edition?.replace(/^\d+$/, 'edition $&'),
      joined([part('Volume'), issue && `(${issue})`], ' '),
      joined(distinct([part('StartPage'), part('EndPage')]), '–'),
    ],
    ', ',
  );
  return value === undefined ? [] : [{ value, type: 'IsPartOf' }];
}
