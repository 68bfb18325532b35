import { listLog, type LogFilter, type LogView } from '../../curation/log.js';
import { withStore } from '../stores.js';

export function readLog(location: string, filter: LogFilter): Promise<LogView[]> {
  return withStore(location, 'read', async ({ tables }) => {
    const entries: LogView[] = [];
    for await (const entry of listLog(tables, filter)) entries.push(entry);
    return entries;
  });
}
