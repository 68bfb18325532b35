// The library gives only published records, in which a medium's rights are its one statement's URI.
// The model's own types also allow the claims that a reader finds, which a program never meets.
import type * as content from '../model/content.js';
import type * as description from '../model/description.js';

type Medium = Omit<description.Medium, 'rights'> & { rights: string[] };

export type Description = Omit<description.Description, 'media'> & { media: Medium[] };

type Published<Kind> = Kind extends { description: description.Description }
  ? Omit<Kind, 'description'> & { description: Description }
  : Kind;

export type Content = Published<content.Content>;
