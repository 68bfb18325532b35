import { useId, type ComponentProps, type ReactNode } from 'react';

/** The trimmed text of a form's field, or undefined when it is empty. */
export type Entered = (name: string) => string | undefined;

type FormProps = Omit<ComponentProps<'form'>, 'onSubmit'> & { onEnter: (entered: Entered) => void };

/** A form that the browser never sends itself, so that no field can end up in an address. */
export function Form({ onEnter, ...props }: FormProps): ReactNode {
  return (
    <form
      {...props}
      onSubmit={(event) => {
        event.preventDefault();
        const data = new FormData(event.currentTarget);
        onEnter((name) => {
          const value = data.get(name);
          return (typeof value === 'string' && value.trim()) || undefined;
        });
      }}
    />
  );
}

type FieldProps = ComponentProps<'input'> & { label: string; hint?: string };

export function Field({ label, hint, ...props }: FieldProps): ReactNode {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <input id={id} aria-describedby={hint && `${id}-hint`} {...props} />
      {hint && <small id={`${id}-hint`}>{hint}</small>}
    </div>
  );
}

export function Select(props: ComponentProps<'select'> & { label: string }): ReactNode {
  const id = useId();
  const { label, ...rest } = props;
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <select id={id} {...rest} />
    </div>
  );
}

export function Check({ children, ...props }: ComponentProps<'input'>): ReactNode {
  return (
    <label className="check">
      <input type="checkbox" {...props} />
      {children}
    </label>
  );
}
