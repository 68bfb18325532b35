import { CONTENT_TYPES, Exposition, type Dialect } from '../telemetry/exposition.js';
import { registerRecordGauges } from './record-gauges.js';
import type { Route, Services } from './services.js';

function dialectFor(accept = ''): Dialect {
  const asked = accept.split(',').some((range) => {
    const [type = '', ...parameters] = range.split(';').map((part) => part.trim().toLowerCase());
    const refused = parameters.some((parameter) => /^q=0(\.0*)?$/.test(parameter));
    return type === 'application/openmetrics-text' && !refused;
  });
  return asked ? 'openmetrics' : 'prometheus';
}

export function createMetricsRoute(services: Services, createdSeries = true): Route {
  registerRecordGauges(services);
  const exposition = new Exposition(services.registry, createdSeries);
  return async (request, response) => {
    const dialect = dialectFor(request.headers.accept);
    const text = await exposition.write(dialect);
    response.writeHead(200, {
      'Content-Type': CONTENT_TYPES[dialect],
      'Content-Length': Buffer.byteLength(text),
      'Cache-Control': 'no-store',
      Vary: 'Accept',
    });
    response.end(text);
  };
}
