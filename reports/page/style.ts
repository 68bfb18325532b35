import { markup } from './markup.js';

export const STYLE = markup`<style>
:root { color-scheme: light dark; --text: #1f2623; --muted: #59635e; --page: #fbfaf6; --line: #e2e0d6; --bar: #2b7a66; --doubt: #b3611a; }
@media (prefers-color-scheme: dark) { :root { --text: #e8ebe8; --muted: #a6b0aa; --page: #161b19; --line: #333b37; --bar: #63bda4; --doubt: #e8a25c; } }
body { max-width: 56rem; margin: 0 auto; padding: 2rem 1rem; font: 1rem/1.5 system-ui, sans-serif; color: var(--text); background: var(--page); overflow-wrap: anywhere; }
h1 { margin: 0; line-height: 1.2; }
h2 { margin-top: 2.5rem; border-bottom: 1px solid var(--line); }
h3 { margin: 1.75rem 0 0.25rem; }
table { width: 100%; border-collapse: collapse; table-layout: fixed; }
caption { padding: 0.5rem 0; text-align: left; }
caption, small, footer { color: var(--muted); }
th, td { padding: 0.3rem 0.5rem 0.3rem 0; border-top: 1px solid var(--line); text-align: left; font-weight: normal; }
tr { break-inside: avoid; }
th { width: 55%; }
small { display: block; }
.count { width: 7.5rem; text-align: right; font-variant-numeric: tabular-nums; }
svg { display: block; width: 100%; height: 0.75rem; fill: var(--bar); background: var(--line); print-color-adjust: exact; }
.doubt svg { fill: var(--doubt); }
.doubt caption { color: var(--doubt); font-weight: bold; }
pre { padding: 0.75rem; border: 1px solid var(--line); white-space: pre-wrap; }
footer { margin-top: 3rem; }
</style>`;
