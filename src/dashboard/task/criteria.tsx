export const Criteria = ({ of }: { of: string[] }) =>
  of.length > 0 && (
    <div>
      <h3>It is done when</h3>
      <ul>
        {[...new Set(of)].map((criterion) => (
          <li key={criterion}>{criterion}</li>
        ))}
      </ul>
    </div>
  );
