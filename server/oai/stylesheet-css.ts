const THEME = `
:root {
  color-scheme: light dark;
  --ink: #1f2428; --soft: #59636e; --paper: #faf8f4; --card: #fff; --line: #dcd7cc;
  --link: #7a4a00; --alarm: #a4262c;
  display: block; max-width: 62rem; margin: 0 auto; padding: 1.5rem;
  font: 1rem/1.5 system-ui, sans-serif; color: var(--ink); background: var(--paper);
  overflow-wrap: anywhere;
}
@media (prefers-color-scheme: dark) {
  :root {
    --ink: #e8e6e1; --soft: #a5abb3; --paper: #17191c; --card: #202327; --line: #3a3f45;
    --link: #f0bb62; --alarm: #ff9a9a;
  }
}`;

const CARD = `margin: 1rem 0; padding: 1rem; background: var(--card);
  border: 1px solid var(--line); border-radius: 6px;`;

/** For a response as a page. */
export const PAGE_CSS = `${THEME}
body { margin: 0; }
a { color: var(--link); }
h1 { margin: 0; font-size: 1.6rem; }
h2 { margin: 0 0 0.5rem; font-size: 1.1rem; }
nav { display: flex; flex-wrap: wrap; gap: 0.25rem 1.25rem; margin: 0.75rem 0; }
article { ${CARD} }
dl { display: grid; grid-template-columns: minmax(5rem, 11rem) 1fr; gap: 0.25rem 1rem; margin: 0; }
@media (max-width: 36rem) { dl { grid-template-columns: 1fr; } }
dt, small, summary, footer { color: var(--soft); }
dd { margin: 0; }
dd a { display: inline-block; margin-right: 0.75rem; }
details { margin-top: 0.75rem; }
summary { cursor: pointer; }
table { width: 100%; border-collapse: collapse; }
th, td { padding: 0.4rem 1rem 0.4rem 0; text-align: left; vertical-align: top; border-bottom: 1px solid var(--line); }
.element { margin-left: 1rem; font-size: 0.9rem; }
.element b { margin-right: 0.4rem; font-weight: 600; }
.element small { margin-right: 0.4rem; }
.alarm { color: var(--alarm); }
footer { margin-top: 1.5rem; font-size: 0.9rem; }`;

/** CSS cannot print an element's name, so the fallback lists those that it labels. */
const LABELLED = `responseDate repositoryName baseURL protocolVersion adminEmail earliestDatestamp
  deletedRecord granularity compression scheme repositoryIdentifier delimiter sampleIdentifier
  metadataPrefix schema metadataNamespace setSpec setName identifier datestamp title creator subject
  description publisher contributor date type format source language relation coverage rights
  titl parTitl IDNo AuthEnty producer distrbtr keyword topcClas abstract nation universe
  creatorName publicationYear resourceType unittitle unitid unitdate`.split(/\s+/);

/** For the XML itself, in a browser that has no XSLT. */
export const FALLBACK_CSS = `${THEME}
* { display: block; }
:root::before { content: "OAI-PMH response"; display: block; font-size: 1.6rem; font-weight: 700; }
*::before { color: var(--soft); }
${LABELLED.map((name) => `${name}::before { content: "${name}: "; }`).join('\n')}
Identify > description::before { content: none; }
request::before { content: "request: " attr(verb) " " attr(metadataPrefix) " " attr(set) " "; }
Identify, metadataFormat, set, GetRecord > record, ListRecords > record, ListIdentifiers > header, error { ${CARD} }
record > metadata, record > about { margin-top: 0.5rem; padding-top: 0.5rem; border-top: 1px solid var(--line); }
originDescription originDescription { margin-left: 1rem; }
title, titl, unittitle, setName, repositoryName { font-weight: 600; }
header[status="deleted"]::before { content: "Deleted"; color: var(--alarm); }
error::before { content: attr(code) ": "; color: var(--alarm); }
resumptionToken::before { content: "For the next page, send this as resumptionToken: "; }
resumptionToken:empty::before { content: "This is the last page."; }
`;
