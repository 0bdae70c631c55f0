import type { Output } from "../api/call.ts";
import { useRead, write } from "../api/queries.ts";
import { useSession } from "../api/session.ts";
import { Field, Form, Select, type Values } from "../ui/form.tsx";
import { count } from "../ui/format.ts";
import { Loaded } from "../ui/loaded.tsx";
import { Notice } from "../ui/panel.tsx";
import { toast } from "../ui/toast.tsx";

const BUDGETS = [
  { name: "effects_per_run", label: "Effects in a run" },
  { name: "effects_per_day", label: "Effects in a day", spent: "effects" },
  { name: "writes_per_run", label: "Writes in a run" },
  { name: "writes_per_day", label: "Writes in a day", spent: "writes" },
] as const;

export const Policy = ({ mount }: { mount: string }) => (
  <Loaded from={useRead("policy.show", { mount })}>
    {(policy) => <Terms key={JSON.stringify([policy.mode, policy.budgets])} {...policy} />}
  </Loaded>
);

function Terms({ mount_id: mount, mode, budgets, spent_today, inherited_from }: Output<"policy.show">) {
  /** Only what was changed is sent, so a term that is inherited stays inherited. */
  async function save(values: Values) {
    const given = BUDGETS.map(({ name }) => [name, values[name] ? Number(values[name]) : null] as const);
    const changed = [
      ...given.filter(([name, amount]) => amount !== budgets[name]),
      ...(values.mode === mode ? [] : [["mode", values.mode]]),
    ];
    if (changed.length === 0) return toast("There is no change to save.");
    await write("policy.set", { mount, reason: values.reason, ...Object.fromEntries(changed) });
    toast("The policy is saved.");
  }
  return (
    <Form submit="Save the policy" className="card" run={save}>
      {!useSession()?.operator && (
        <Notice>
          This login has the account's rights only. It can tighten the policy, and only an operator can loosen
          it.
        </Notice>
      )}
      {inherited_from.length > 0 && (
        <Notice>
          It is also under the {count(inherited_from.length, "policy", "policies")} of earlier mounts. The
          strictest terms are shown.
        </Notice>
      )}
      <Select label="Mode" name="mode" defaultValue={mode}>
        <option value="apply">Apply: effects go out unasked</option>
        <option value="monitor">Monitor: each effect waits for approval</option>
      </Select>
      <div className="budgets">
        {BUDGETS.map(({ name, label, ...daily }) => (
          <Field
            key={name}
            label={label}
            name={name}
            type="number"
            min={0}
            placeholder="No limit"
            defaultValue={budgets[name] ?? ""}
            hint={
              "spent" in daily && budgets[name] !== null
                ? `${spent_today[daily.spent]} spent today`
                : undefined
            }
          />
        ))}
      </div>
      <small>The first command past a budget is refused, and opens the mount's breaker.</small>
      <Field label="Reason" name="reason" maxLength={500} hint="Optional. It goes in the audit." />
    </Form>
  );
}
