import type { ReactNode } from 'react';
import { useSite } from '../frame/site.js';

export function SearchTips(): ReactNode {
  const { prefixes } = useSite().searchAbilities;
  return (
    <p className="muted tips">
      Other forms of a word are found too. Try <code>&quot;exact words&quot;</code>,{' '}
      {prefixes && (
        <>
          <code>begin*</code>,{' '}
        </>
      )}
      <code>OR</code>, <code>NOT</code>, or a word after <code>title:</code>, <code>creator:</code>,{' '}
      <code>subject:</code> or <code>place:</code>
    </p>
  );
}
