// The address of each page of a JSON API.
import { textsOf, type Json } from '../../../formats/json/parse.js';
import { select } from '../../../formats/json/path.js';
import { SheafError } from '../../../model/errors.js';
import { withoutArguments } from '../../../model/public-url.js';
import type { Concealed, Secrets } from '../../http/secrets.js';
import type { ResponseHead } from '../../http/transport.js';

/** Which page to ask for. */
export interface PagePlace {
  page: number;
  offset: number;
  cursor?: Concealed;
  /** The partner's own link, which beats the source's URL. */
  link?: Concealed;
}

export const FIRST_PAGE: PagePlace = { page: 1, offset: 0 };

/** What a page says about the next. */
export interface PageEnd extends Pick<ResponseHead, 'url' | 'headers'> {
  envelope: Json | undefined;
  listed: number;
}

const PLACEHOLDER = /\{(page|offset|cursor|from)\}/g;
const BEGINNING = '1970-01-01T00:00:00Z';

/** The target with `rel="next"` in a `Link` header (RFC 8288). */
function nextLinkIn(header: string | string[] = ''): string | undefined {
  const links = String(header).matchAll(/<([^<>]*)>((?:"[^"]*"|[^<"])*)/g);
  for (const [, target, parameters = ''] of links) {
    const [, quoted, bare] = /;\s*rel\s*=\s*(?:"([^"]*)"|([^\s;,]*))/i.exec(parameters) ?? [];
    if ((quoted ?? bare ?? '').toLowerCase().split(/\s+/).includes('next')) return target;
  }
  return undefined;
}

export class Paging {
  constructor(
    private readonly template: string,
    private readonly next: string | undefined,
    private readonly secrets: Secrets,
  ) {}

  has(placeholder: 'page' | 'offset' | 'cursor' | 'from'): boolean {
    return this.template.includes(`{${placeholder}}`);
  }

  /** Whether we chose this page by counting, with no word from the partner that it exists. */
  isGuessed(place: PagePlace): boolean {
    return (this.has('page') || this.has('offset')) && this.next === undefined && !place.link;
  }

  /** An argument that has no value yet is left out. */
  urlOf({ page, offset, cursor, link }: PagePlace, from: string | undefined): URL {
    if (link) return new URL(this.secrets.reveal(link));
    let url = this.secrets.fill(this.template, encodeURIComponent);
    if (!cursor) url = withoutArguments(url, /^[^=]*=\{cursor\}$/);
    if (from === undefined) url = withoutArguments(url, /^[^=]*=\{from\}$/);
    const values: Record<string, string | number> = {
      page,
      offset,
      cursor: this.secrets.reveal(cursor ?? []),
      from: from ?? BEGINNING,
    };
    return new URL(
      url.replace(PLACEHOLDER, (_, name: string) => encodeURIComponent(values[name] ?? '')),
    );
  }

  /** Undefined at the end of the list. */
  after(place: PagePlace, end: PageEnd): PagePlace | undefined {
    const counted = { page: place.page + 1, offset: place.offset + end.listed };
    const isCounted = this.has('page') || this.has('offset');
    const said = this.next === undefined ? nextLinkIn(end.headers.link) : this.selected(end);
    if (said === undefined) {
      return this.isGuessed(place) && end.listed > 0 ? counted : undefined;
    }
    if (this.has('cursor')) {
      // Solr and its like end a list by giving the same cursor again.
      const hasEnded = end.listed === 0 && said === this.secrets.reveal(place.cursor ?? []);
      return hasEnded ? undefined : { ...counted, cursor: this.secrets.conceal(said) };
    }
    if (isCounted && said === 'true') return counted;
    if (/^\d+$/.test(said) && isCounted) {
      return { ...counted, [this.has('page') ? 'page' : 'offset']: Number(said) };
    }
    const link = URL.canParse(said, end.url.href) ? new URL(said, end.url) : undefined;
    if (link?.protocol !== 'http:' && link?.protocol !== 'https:') {
      throw new SheafError('BAD_INPUT', 'the link to the next page is not a web address');
    }
    return { ...counted, link: this.secrets.conceal(link.href) };
  }

  private selected({ envelope }: PageEnd): string | undefined {
    if (envelope === undefined) {
      throw new SheafError('BAD_INPUT', 'the page is too large or too broken to find "next" in');
    }
    const found = select(this.next ?? '$', envelope).filter((value) => value !== false);
    const [text] = textsOf(found).filter(Boolean);
    if (text === undefined && found.some((value) => JSON.stringify(value).includes(':'))) {
      throw new SheafError('BAD_INPUT', '"next" selects an object; select one of its keys');
    }
    return text;
  }
}
