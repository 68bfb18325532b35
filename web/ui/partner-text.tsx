import type { ReactNode } from 'react';
import { languageOf } from '../text/language.js';

/** A partner's words, in their own language and direction. */
export function PartnerText(props: { language?: string | null; children: ReactNode }): ReactNode {
  return <bdi lang={languageOf(props.language)}>{props.children}</bdi>;
}
