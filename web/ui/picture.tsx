import { useState, type ReactNode } from 'react';
import { fileAddress } from '../text/web-address.js';

interface Props {
  url: string;
  alt: string;
  /** Shown when the partner's host does not give the image. */
  fallback?: ReactNode;
}

export function Picture({ url, alt, fallback }: Props): ReactNode {
  const [failed, setFailed] = useState<string>();
  const src = fileAddress(url);
  if (!src || failed === url) return fallback;
  return (
    <img
      src={src}
      alt={alt}
      loading="lazy"
      referrerPolicy="no-referrer"
      onError={() => setFailed(url)}
    />
  );
}
