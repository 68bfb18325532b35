import type { ReactNode } from 'react';
import type { Portal } from '../../api/operations.generated.js';
import { address, go, hrefOf } from '../../state/address.js';
import { Select } from '../../ui/form.js';
import { Page } from '../../ui/page.js';
import { PortalReport } from './portal-report.js';
import { QualityReport } from './quality-report.js';

const PORTALS: [Portal, string][] = [
  ['EUROPEANA', 'Europeana'],
  ['DPLA', 'DPLA'],
  ['OPENAIRE', 'OpenAIRE'],
  ['CESSDA', 'CESSDA'],
  ['GOOGLE', 'Google Dataset Search'],
];

export function ReportScreen(): ReactNode {
  const here = address.use();
  const source = here.get('source') ?? '';
  const [portal] = PORTALS.find(([name]) => name.toLowerCase() === here.get('for')) ?? [];
  return (
    <Page title={`Report on ${source}`}>
      <div className="row">
        <Select
          label="Report"
          value={portal?.toLowerCase() ?? ''}
          onChange={({ target }) => go(hrefOf({ for: target.value || null }, here))}
        >
          <option value="">Fields and values</option>
          {PORTALS.map(([name, label]) => (
            <option key={name} value={name.toLowerCase()}>
              For {label}
            </option>
          ))}
        </Select>
      </div>
      {/* With a key of its own, a report never shows another's figures while it loads. */}
      {portal ? (
        <PortalReport key={`${portal} ${source}`} source={source} portal={portal} />
      ) : (
        <QualityReport key={source} source={source} />
      )}
    </Page>
  );
}
