import type { OriginDescription, Provenance } from '../model/provenance.js';
import { normaliseTime } from '../model/time.js';
import { attribute, first, text, type XmlElement } from '../xml/tree.js';
import { uriReference } from '../xml/uri.js';
import { escapeText } from '../xml/escape.js';
import { attributeList, element, XSI_NAMESPACE } from '../xml/write.js';

const NAMESPACE = 'http://www.openarchives.org/OAI/2.0/provenance';

const DECLARATIONS = attributeList({
  xmlns: NAMESPACE,
  'xmlns:xsi': XSI_NAMESPACE,
  'xsi:schemaLocation': `${NAMESPACE} ${NAMESPACE}.xsd`,
});

/** The chain in a `provenance` container, outermost first. */
export function readProvenance(container: XmlElement | undefined): Provenance {
  const chain: Provenance = [];
  let hop = first(container, 'originDescription');
  for (; hop; hop = first(hop, 'originDescription')) {
    const datestamp = text(first(hop, 'datestamp')) ?? '';
    const harvestDate = attribute(hop, 'harvestDate') ?? '';
    chain.push({
      baseUrl: text(first(hop, 'baseURL')) ?? '',
      identifier: text(first(hop, 'identifier')) ?? '',
      datestamp: normaliseTime(datestamp) ?? datestamp,
      metadataNamespace: text(first(hop, 'metadataNamespace')) ?? '',
      harvestDate: normaliseTime(harvestDate) ?? harvestDate,
      altered: /^(?:true|1)$/.test(attribute(hop, 'altered') ?? ''),
    });
  }
  return chain;
}

/** The schema demands both dates, so one that cannot be read takes the other, or a nearer hop's. */
function writeHops([hop, ...earlier]: OriginDescription[], nearerDate?: string): string {
  if (!hop) return '';
  const datestamp = normaliseTime(hop.datestamp);
  const harvestDate = normaliseTime(hop.harvestDate) ?? nearerDate ?? datestamp;
  if (harvestDate === undefined) return '';
  const uri = (name: string, value: string): string =>
    element(name, escapeText(uriReference(value)));
  const markup =
    uri('baseURL', hop.baseUrl) +
    uri('identifier', hop.identifier) +
    element('datestamp', datestamp ?? harvestDate) +
    uri('metadataNamespace', hop.metadataNamespace) +
    writeHops(earlier, harvestDate);
  return element('originDescription', markup, { harvestDate, altered: String(hop.altered) });
}

/** The container for `about`; undefined when there is no base URL to name. */
export function writeProvenance(chain: Provenance): string | undefined {
  const hops = chain[0]?.baseUrl ? writeHops(chain) : '';
  return hops === '' ? undefined : `<provenance${DECLARATIONS}>${hops}</provenance>`;
}
