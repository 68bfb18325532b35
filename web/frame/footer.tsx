import type { ReactNode } from 'react';
import { routeUrl } from '../state/address.js';
import { OutsideLink } from '../ui/outside-link.js';
import { useSite } from './site.js';

export function Footer(): ReactNode {
  const { baseUrl, adminEmails } = useSite().repository;
  return (
    <footer className="footer">
      <div className="page">
        <p>
          Published with Sheaf{adminEmails.length > 0 && `. Contact: ${adminEmails.join(', ')}`}
        </p>
        <nav className="row" aria-label="For programs">
          <a href={routeUrl('graphql')}>GraphiQL</a>
          <OutsideLink url={`${baseUrl}?verb=Identify`}>OAI-PMH</OutsideLink>
        </nav>
      </div>
    </footer>
  );
}
