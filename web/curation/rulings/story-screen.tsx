import type { ReactNode } from 'react';
import { StoryDocument } from '../../api/operations.generated.js';
import { useQuery, withoutPrevious } from '../../api/use-query.js';
import { address, go, hrefOf } from '../../state/address.js';
import { AddressField } from '../../ui/address-field.js';
import { Form } from '../../ui/form.js';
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
      lead="Give our identifier, the partner’s, or one in the record such as a DOI, to see whether a record is public and why, or to rule on it."
    >
      <Form
        className="inline-form"
        onEnter={(entered) =>
          go(hrefOf({ view: 'story', id: entered('id'), source: entered('source') }))
        }
      >
        <AddressField label="Identifier" name="id" size={48} required />
        <AddressField label="Source, if several use it" name="source" />
        <button className="primary">Find</button>
      </Form>
      {id && (
        <Loaded query={withoutPrevious(query)} what="the record’s story">
          {({ admin }) => <Story explanation={admin.explain} asked={id} />}
        </Loaded>
      )}
    </Page>
  );
}
