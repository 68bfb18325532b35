import { useEffect, useId, useState, type ReactNode } from 'react';
import { address } from '../state/address.js';
import { Field, Form } from '../ui/form.js';
import { checkFilters } from './check-filters.js';
import { hasFilters, refine } from './criteria.js';
import { Mistake } from './mistake.js';

function Year({
  name,
  label,
  mistakeId,
}: {
  name: string;
  label: string;
  mistakeId?: string;
}): ReactNode {
  const here = address.use();
  const [applied, isCleared] = [here.get(name) ?? '', !hasFilters(here)];
  const [text, setText] = useState(applied);
  useEffect(() => setText(applied), [applied]);
  // Clearing the filters also clears a year that was typed and never applied.
  useEffect(() => {
    if (isCleared) setText('');
  }, [isCleared]);
  return (
    <Field
      label={label}
      name={name}
      inputMode="numeric"
      value={text}
      aria-describedby={mistakeId}
      onChange={({ target }) => setText(target.value)}
    />
  );
}

export function Years(): ReactNode {
  const here = address.use();
  const mistake = checkFilters(here).mistakes.get('years');
  const id = useId();
  return (
    <Form
      className="years"
      onEnter={(entered) =>
        refine({ yearFrom: entered('yearFrom'), yearTo: entered('yearTo') }, here)
      }
    >
      <Year name="yearFrom" label="From year" mistakeId={mistake && id} />
      <Year name="yearTo" label="To year" mistakeId={mistake && id} />
      <button>Apply</button>
      <Mistake id={id}>{mistake}</Mistake>
    </Form>
  );
}
