import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import iconv from 'iconv-lite';
import { describe, expect, it } from 'vitest';
import { numbered, startPartner } from '../support/partner.js';
import { from, newSite } from '../support/partner-site.js';
import { dc } from '../support/records.js';

const declaration = (name) => `<?xml version="1.0" encoding="${name}"?>`;

describe('an imported file', () => {
  it('is UTF-8 when the only declaration is quoted in its CDATA', async () => {
    const description = `<![CDATA[${declaration('ISO-8859-1')}]]>`;
    const site = newSite({ 'a.xml': dc({ identifier: 'a', title: 'Mäkelä', description }) });
    await site.run('import', join(site.cwd, 'a.xml'), '--source', 's');
    expect(await site.titles()).toEqual(['Mäkelä']);
  });

  it("is read again in the source's encoding, when its declaration misled", async () => {
    const xml = declaration('ISO-8859-1') + dc({ identifier: 'a', title: 'Łódź' });
    const site = newSite({ 'a.xml': iconv.encode(xml, 'windows-1250') });
    const importWith = async (keys) => {
      writeFileSync(join(site.cwd, 'sheaf.yaml'), `sources:\n  s: { path: a.xml, ${keys} }\n`);
      return site.run('import', join(site.cwd, 'a.xml'), '--source', 's');
    };
    await importWith('');
    expect(await site.titles()).toEqual(['£ódŸ']);
    await importWith('encoding: windows-1250');
    expect(await site.titles()).toEqual(['Łódź']);
    expect(await importWith('encoding: polish')).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/sheaf\.yaml.*the name of an encoding/),
    });
  });
});

describe('a harvested reply', () => {
  async function partnerIn(encoding, contentType, start) {
    const partner = await startPartner({ records: numbered(1, 'Łódź') });
    partner.misbehave = ({ xml, response }) => {
      response.setHeader('content-type', contentType);
      return iconv.encode(xml.replace(declaration('UTF-8'), start), encoding);
    };
    return partner;
  }

  it.each(['text/xml; charset=ISO-8859-2', 'text/xml;Charset="latin2"'])(
    'with no declaration is read by its header, %s',
    async (contentType) => {
      const site = newSite();
      const summary = await site.harvest(...from(await partnerIn('latin2', contentType, '')));
      expect(summary.warnings).toEqual([]);
      expect(await site.titles()).toEqual(['Łódź 1']);
    },
  );

  it("is read in the source's encoding, whatever it says of itself", async () => {
    const { url } = await partnerIn('cp852', 'text/xml; charset=utf-8', declaration('IBM852'));
    const site = newSite({
      'sheaf.yaml': `sources:\n  p: { url: "${url}", prefix: oai_dc, encoding: IBM852 }\n`,
    });
    await site.harvest('p');
    expect(await site.titles()).toEqual(['Łódź 1']);
  });
});
