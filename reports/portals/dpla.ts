import { isIP } from 'node:net';
import { describe } from '../../model/content.js';
import { dataProviderOf } from '../../model/values/data-provider.js';
import { landingPageOf } from '../../model/values/landing-page.js';
import { failed, type Check, type Portal } from './portal.js';

// What DPLA's ingestion rejects by default (`Mapper.scala` in dpla/ingestion3). It also requires an
// identifier and a title, without which no record passes our own gate.

interface Facts {
  dataProvider?: string;
  isShownAt?: string;
  hasRights: boolean;
}

const isBareAddress = (url: string): boolean =>
  URL.canParse(url) && isIP(new URL(url).hostname.replace(/[[\]]/g, '')) !== 0;

const CHECKS: Check<Facts>[] = [
  {
    rule: 'data-provider',
    message: 'It names no institution that holds it.',
    mend: 'Add the rule { add: dataProvider, value: INSTITUTION }.',
    passes: ({ dataProvider }) => dataProvider !== undefined,
  },
  {
    rule: 'shown-at',
    message: 'It has no page at the partner.',
    mend: 'Say where its address stands, with fields: { landingPage: SELECTOR }.',
    passes: ({ isShownAt }) => isShownAt !== undefined,
  },
  {
    rule: 'shown-at-host',
    message: 'The host of its page is a bare IP address.',
    mend: 'Add the rule { replace: landingPage, pattern: IP-ADDRESS, with: HOST-NAME }.',
    passes: ({ isShownAt }) => isShownAt === undefined || !isBareAddress(isShownAt),
  },
  {
    rule: 'rights',
    message: 'It has neither a rights statement nor words on rights.',
    mend: 'Agree a default with the partner, and set default-rights.',
    passes: ({ hasRights }) => hasRights,
  },
];

export const dpla: Portal = {
  label: 'DPLA',
  unmet({ head, output: { body } }) {
    const description = describe(body.content);
    return failed(CHECKS, {
      dataProvider: dataProviderOf(body.content, description),
      isShownAt: landingPageOf({ ...head, body }, description),
      hasRights: body.tier.statement !== undefined || description.rightsNotes.length > 0,
    });
  },
};
