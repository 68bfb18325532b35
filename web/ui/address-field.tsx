import { useState, type ComponentProps, type ReactNode } from 'react';
import { address } from '../state/address.js';
import { Field } from './form.js';

/** A field that shows the address's parameter of its name, also after Back and Forward. */
export function AddressField(props: ComponentProps<typeof Field> & { name: string }): ReactNode {
  const here = address.use();
  const [typed, setTyped] = useState<{ at: typeof here; text: string }>();
  return (
    <Field
      {...props}
      value={typed?.at === here ? typed.text : (here.get(props.name) ?? '')}
      onChange={({ target }) => setTyped({ at: here, text: target.value })}
    />
  );
}
