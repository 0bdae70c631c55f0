import { type ComponentProps, type ReactNode, useId, useState } from "react";
import { Button, type ButtonProps } from "./button.tsx";

/** A form's fields by name. One that was left empty is absent. */
export type Values = Record<string, string | undefined>;

export interface FormProps {
  /** The button's label. */
  submit: string;
  tone?: ButtonProps["tone"];
  run(values: Values): Promise<unknown>;
  /** What stands beside the button. */
  beside?: ReactNode;
  className?: string;
  children?: ReactNode;
}

/** It is emptied when `run` succeeds. If that fails, it shows why and keeps what was typed. */
export function Form({ submit, tone = "primary", run, beside, className = "", children }: FormProps) {
  const [state, setState] = useState<Error | "busy">();
  async function send(form: HTMLFormElement) {
    if (state === "busy") return;
    setState("busy");
    try {
      await run(
        Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, `${value}` || undefined])),
      );
      form.reset();
      setState(undefined);
    } catch (error) {
      setState(error as Error);
    }
  }
  return (
    <form
      className={`form ${className}`}
      onSubmit={(event) => {
        event.preventDefault();
        send(event.currentTarget);
      }}
      onKeyDown={({ key, ctrlKey, metaKey, currentTarget }) => {
        if (key === "Enter" && (ctrlKey || metaKey)) currentTarget.requestSubmit();
      }}
    >
      {children}
      {state instanceof Error && <p role="alert">{state.message}</p>}
      <div className="form-end">
        {beside}
        <Button type="submit" label={submit} tone={tone} aria-busy={state === "busy"} />
      </div>
    </form>
  );
}

interface Labelled {
  label: string;
  hint?: string;
}

function Control({ label, hint, control }: Labelled & { control(ids: object): ReactNode }) {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      {control({ id, "aria-describedby": hint && `${id}-hint` })}
      {hint && <small id={`${id}-hint`}>{hint}</small>}
    </div>
  );
}

export const Field = ({ label, hint, ...input }: Labelled & ComponentProps<"input">) => (
  <Control
    {...{ label, hint }}
    control={(ids) => <input autoComplete="off" autoCapitalize="none" {...ids} {...input} />}
  />
);

export const TextArea = ({ label, hint, ...area }: Labelled & ComponentProps<"textarea">) => (
  <Control {...{ label, hint }} control={(ids) => <textarea rows={4} {...ids} {...area} />} />
);

export const Select = ({ label, hint, ...select }: Labelled & ComponentProps<"select">) => (
  <Control {...{ label, hint }} control={(ids) => <select {...ids} {...select} />} />
);

export const Check = ({ label, ...input }: { label: string } & ComponentProps<"input">) => (
  <label className="check">
    <input type="checkbox" {...input} /> {label}
  </label>
);
