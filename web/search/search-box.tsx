import { useEffect, useState, type ReactNode } from 'react';
import { address, go } from '../state/address.js';
import { Form } from '../ui/form.js';
import { searchHref } from './criteria.js';

export function SearchBox(): ReactNode {
  const here = address.use();
  const asked = here.get('q') ?? '';
  const [text, setText] = useState(asked);
  useEffect(() => setText(asked), [asked]);
  return (
    <Form
      className="search-box"
      role="search"
      onEnter={(entered) => go(searchHref({ q: entered('q') }, here))}
    >
      <input
        type="search"
        name="q"
        aria-label="Words to find"
        placeholder="Titles, people, places"
        value={text}
        onChange={(event) => setText(event.target.value)}
      />
      <button className="primary">Search</button>
    </Form>
  );
}
