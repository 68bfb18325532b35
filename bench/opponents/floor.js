// The least that Node can do: ready-made record XML, read from SQLite by key and written out.
//   node floor.js DATABASE
import { Buffer } from 'node:buffer';
import { createServer } from 'node:http';
import Sqlite from 'better-sqlite3';

const PAGE = 500;
const START = Buffer.from(`<?xml version="1.0" encoding="UTF-8"?>
<OAI-PMH xmlns="http://www.openarchives.org/OAI/2.0/"><responseDate>2025-01-01T00:00:00Z</responseDate><request>https://partner.example.org/oai</request><ListRecords>\n`);

const database = new Sqlite(process.argv[2], { readonly: true });
const last = database.prepare('SELECT max(key) FROM records').pluck().get();
const page = database.prepare('SELECT xml FROM records WHERE key > ? ORDER BY key LIMIT ?').pluck();

const server = createServer((request, response) => {
  const after = Number(/resumptionToken=(\d+)/.exec(request.url)?.[1] ?? 0);
  const token = after + PAGE < last ? after + PAGE : '';
  const end = `<resumptionToken>${token}</resumptionToken></ListRecords></OAI-PMH>\n`;
  const body = Buffer.concat([START, ...page.all(after, PAGE), Buffer.from(end)]);
  response.writeHead(200, {
    'Content-Type': 'text/xml; charset=utf-8',
    'Content-Length': body.length,
  });
  response.end(body);
});
server.listen(0, '127.0.0.1', () => console.log(`http://127.0.0.1:${server.address().port}/oai`));
