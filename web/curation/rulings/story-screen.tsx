import type { ReactNode } from 'react';
import { StoryDocument } from '../../api/operations.generated.js';
import { useQuery } from '../../api/use-query.js';
import { address, go, hrefOf } from '../../state/address.js';
import { Field, Form } from '../../ui/form.js';
import { Page } from '../../ui/page.js';
import { Loaded } from '../../ui/states.js';
import { Story } from './story.js';

export function StoryScreen(): ReactNode {
  const here = address.use();
  const [id, source] = [here.get('id') ?? '', here.get('source')];
  const query = useQuery(StoryDocument, { id, source }, { skip: id === '' });
  return (
    <Page
      title="Where is my record?"
      lead="Give our identifier or the partner’s, to see whether a record is public and why, or to rule on it."
    >
      <Form
        className="inline-form"
        onEnter={(entered) =>
          go(hrefOf({ view: 'story', id: entered('id'), source: entered('source') }))
        }
      >
        <Field label="Identifier" name="id" defaultValue={id} size={48} required />
        <Field label="Source, if several use it" name="source" defaultValue={source ?? ''} />
        <button className="primary">Find</button>
      </Form>
      {id && (
        <Loaded query={query} what="the record’s story">
          {({ admin }) => <Story explanation={admin.explain} asked={{ id, source }} />}
        </Loaded>
      )}
    </Page>
  );
}
