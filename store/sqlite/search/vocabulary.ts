import { formsAmong, startsOfForms, withForms } from '../../../search/forms.js';
import type { Forms, TextQuery } from '../../../search/text.js';
import type { Connection } from '../connection.js';
import type { Reading } from './columns.js';

const MOST_REMEMBERED = 5000;
const LAST_CHARACTER = '\u{10ffff}';

/** The words that FTS5 has indexed, so an import need keep no list of them. */
export class Vocabulary {
  /** They hold for one state of the store. Finding a word's forms can cost more than the search. */
  private readonly forms = new Map<string, Forms[]>();
  private change = 0;

  constructor(db: Connection) {
    db.run('CREATE VIRTUAL TABLE temp.vocabulary USING fts5vocab (main, search_words, row)');
  }

  startingWith({ db, check }: Reading, starts: string[]): string[] {
    const sql = 'SELECT term FROM temp.vocabulary WHERE term >= ? AND term < ?';
    return starts.flatMap((start) => {
      check();
      return db.column<string>(sql, start, start + LAST_CHARACTER);
    });
  }

  expand(reading: Reading, text: TextQuery): TextQuery {
    if (reading.change !== this.change || this.forms.size > MOST_REMEMBERED) this.forms.clear();
    this.change = reading.change;
    return withForms(text, (word) => {
      const forms =
        this.forms.get(word) ?? formsAmong(word, this.startingWith(reading, startsOfForms(word)));
      this.forms.set(word, forms);
      return forms;
    });
  }
}
