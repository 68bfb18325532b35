import type { ReactNode } from 'react';
import { ChangesScreen } from '../curation/changes/changes-screen.js';
import { RekeyScreen } from '../curation/changes/rekey-screen.js';
import { CurationLayout } from '../curation/curation-layout.js';
import { LogScreen } from '../curation/log/log-screen.js';
import { EntryScreen } from '../curation/quarantine/entry-screen.js';
import { GroupScreen } from '../curation/quarantine/group-screen.js';
import { QuarantineScreen } from '../curation/quarantine/quarantine-screen.js';
import { ReportScreen } from '../curation/reports/report-screen.js';
import { RulingsScreen } from '../curation/rulings/rulings-screen.js';
import { StoryScreen } from '../curation/rulings/story-screen.js';
import { DeletionsScreen } from '../curation/sources/deletions-screen.js';
import { SourcesScreen } from '../curation/sources/sources-screen.js';
import { OverviewScreen } from '../overview/overview-screen.js';
import { RecordScreen } from '../record/record-screen.js';
import { SearchScreen } from '../search/search-screen.js';
import { Link } from '../ui/link.js';
import { Page } from '../ui/page.js';

export type Area = 'overview' | 'search' | 'curation';

interface Screen {
  area?: Area;
  element: ReactNode;
}

const curationScreen = (tab: string, screen: ReactNode): Screen => ({
  area: 'curation',
  element: <CurationLayout tab={tab}>{screen}</CurationLayout>,
});

/** By the address's `view`. People keep these addresses, so a name here never changes. */
const SCREENS = new Map<string, Screen>([
  ['', { area: 'overview', element: <OverviewScreen /> }],
  ['search', { area: 'search', element: <SearchScreen /> }],
  ['record', { element: <RecordScreen /> }],
  ['sources', curationScreen('sources', <SourcesScreen />)],
  ['report', curationScreen('sources', <ReportScreen />)],
  ['changes', curationScreen('sources', <ChangesScreen />)],
  ['rekey', curationScreen('sources', <RekeyScreen />)],
  ['deletions', curationScreen('sources', <DeletionsScreen />)],
  ['quarantine', curationScreen('quarantine', <QuarantineScreen />)],
  ['group', curationScreen('quarantine', <GroupScreen />)],
  ['entry', curationScreen('quarantine', <EntryScreen />)],
  ['story', curationScreen('story', <StoryScreen />)],
  ['rulings', curationScreen('rulings', <RulingsScreen />)],
  ['log', curationScreen('log', <LogScreen />)],
]);

const UNKNOWN: Screen = {
  element: (
    <Page title="There is no such page">
      <p>
        Check the address, or go to the <Link href="?">overview</Link>.
      </p>
    </Page>
  ),
};

export const screenOf = (view: string | null): Screen => SCREENS.get(view ?? '') ?? UNKNOWN;
