import { useState, type ReactNode } from 'react';
import type { WholeFragment } from '../api/operations.generated.js';
import { address, draftIn, routeUrl } from '../state/address.js';
import { inWords, joined } from '../text/format.js';
import { OutsideLink } from '../ui/outside-link.js';
import { Picture } from '../ui/picture.js';
import { Section } from '../ui/section.js';
import { surrogatesOf, type Surrogate } from './surrogates.js';

const SHOWN_AT_FIRST = 7;

const NOT_LOADED = <p className="muted">The image did not load from the source&rsquo;s server.</p>;

function Figure({ renditions, image, title }: Surrogate & { title: string }): ReactNode {
  const medium = image ?? renditions[0];
  if (!medium) return null;
  const { url, kind, label, credit, rights } = medium;
  return (
    <figure>
      {image && (
        <div className="mount">
          <Picture url={url} alt={label ?? title} fallback={NOT_LOADED} />
        </div>
      )}
      <figcaption>
        <span>{joined([label, credit])}</span>
        {rights && <OutsideLink url={rights.uri}>{rights.label}</OutsideLink>}
        <OutsideLink
          url={url}
        >{`${kind === 'OTHER' ? 'File' : inWords(kind)} at the source`}</OutsideLink>
      </figcaption>
    </figure>
  );
}

export function Media({
  record: { identifier, title, media, thumbnail },
}: {
  record: WholeFragment;
}): ReactNode {
  const [all, setAll] = useState(false);
  const surrogates = surrogatesOf(media);
  // A source may allow the preview of an image that is itself withheld.
  const preview = media.some(({ url }) => url === thumbnail) ? undefined : thumbnail;
  if (surrogates.length === 0 && !preview) return null;
  return (
    <Section title="Media">
      <div className="gallery">
        {preview && (
          <figure>
            <div className="mount">
              <Picture url={preview} alt={title ?? 'Image'} fallback={NOT_LOADED} />
            </div>
            <figcaption>A preview, shown with the source&rsquo;s permission.</figcaption>
          </figure>
        )}
        {surrogates.slice(0, all ? undefined : SHOWN_AT_FIRST).map((surrogate, at) => (
          <Figure key={at} {...surrogate} title={title ?? 'Image'} />
        ))}
      </div>
      <p className="row">
        {surrogates.length > SHOWN_AT_FIRST && (
          <button aria-expanded={all} onClick={() => setAll(!all)}>
            {all ? 'Show fewer' : `Show all ${surrogates.length}`}
          </button>
        )}
        {surrogates.some(({ image }) => image) && !draftIn(address.get()) && (
          <a href={routeUrl(`iiif/${encodeURIComponent(identifier)}/manifest`)}>IIIF manifest</a>
        )}
      </p>
    </Section>
  );
}
