import { STATUS_CODES, type ServerResponse } from 'node:http';

export function sendJson(
  response: ServerResponse,
  status: number,
  body: object,
  type = 'application/json; charset=utf-8',
): void {
  const text = JSON.stringify(body);
  response.writeHead(status, {
    'Content-Type': type,
    'Content-Length': Buffer.byteLength(text),
    'Cache-Control': 'no-store',
  });
  response.end(text);
}

/** An HTTP error in the form of the CESSDA aggregator's servers. */
export function sendError(response: ServerResponse, code: number, detail?: string): void {
  const reason = `HTTP ${code}: ${STATUS_CODES[code] ?? 'Error'}`;
  sendJson(response, code, { code, message: detail ? `${reason} (${detail})` : reason });
}
