import { useState, type ReactNode } from 'react';
import { StatementsDocument } from '../api/operations.generated.js';
import { useQuery } from '../api/use-query.js';
import { Field, Select, type Entered } from '../ui/form.js';

const ANOTHER = 'another';

export function ReasonField(): ReactNode {
  return <Field label="Reason" name="reason" hint="For the log. The public never sees it." />;
}

export const statementIn = (entered: Entered): string =>
  entered('address') ?? entered('statement') ?? '';

export function StatementField(): ReactNode {
  const statements = useQuery(StatementsDocument, {}).data?.admin.rightsStatements ?? [];
  const [chosen, setChosen] = useState('');
  return (
    <>
      <Select
        label="Rights statement"
        name="statement"
        required
        value={chosen}
        onChange={({ target }) => setChosen(target.value)}
      >
        <option value="">Choose one</option>
        {statements.map(({ uri, label }) => (
          <option key={uri} value={uri}>
            {label}
          </option>
        ))}
        <option value={ANOTHER}>Another, by its address</option>
      </Select>
      {chosen === ANOTHER && <Field label="Its address" name="address" required />}
    </>
  );
}
