import { useEffect, useRef, type ReactNode } from 'react';
import { SiteDocument } from '../api/operations.generated.js';
import { useQuery } from '../api/use-query.js';
import { DraftFrame } from '../curation/drafts/draft-frame.js';
import { address, draftIn } from '../state/address.js';
import { Loaded } from '../ui/states.js';
import { Footer } from './footer.js';
import { Masthead } from './masthead.js';
import { NoticeBar } from './notice-bar.js';
import { screenOf } from './screens.js';
import { SiteContext } from './site.js';

function Frame(): ReactNode {
  const here = address.use();
  const { area, element } = screenOf(here.get('view'));
  const draft = draftIn(here);
  const key = JSON.stringify([here.get('view'), here.get('id'), draft]);
  const main = useRef<HTMLElement>(null);
  const shown = useRef(key);

  // A new screen starts at its top for the keyboard and the screen reader, as a new page would,
  // unless it has put the focus where the visitor left off.
  useEffect(() => {
    const hasFocus = main.current?.contains(document.activeElement);
    if (shown.current !== key && !hasFocus) main.current?.focus({ preventScroll: true });
    shown.current = key;
  }, [key]);

  return (
    <>
      <button className="skip" onClick={() => main.current?.focus()}>
        Skip to the content
      </button>
      <Masthead area={area} />
      <main key={key} ref={main} tabIndex={-1}>
        <NoticeBar />
        {draft ? <DraftFrame draft={draft}>{element}</DraftFrame> : element}
      </main>
      <Footer />
    </>
  );
}

export function App(): ReactNode {
  const site = useQuery(SiteDocument, {});
  if (!site.data) {
    return (
      <main className="page">
        <Loaded query={site} what="the catalogue">
          {() => null}
        </Loaded>
      </main>
    );
  }
  return (
    <SiteContext value={site.data}>
      <Frame />
    </SiteContext>
  );
}
