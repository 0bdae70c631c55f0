import { X } from "lucide-react";
import { type ReactNode, useEffect, useId, useRef, useState } from "react";
import { Button, type ButtonProps } from "./button.tsx";
import { Form, type FormProps } from "./form.tsx";

/** A modal. The browser traps the focus, closes it on Escape, and gives the focus back. */
export function Dialog({
  title,
  onClose,
  children,
}: {
  title: string;
  onClose(): void;
  children(close: () => void): ReactNode;
}) {
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useId();
  const close = () => dialog.current?.close();
  useEffect(() => {
    dialog.current?.showModal();
    // The first field takes the focus, and may lie below what is to be read first.
    dialog.current?.scrollTo(0, 0);
    return () => {
      // What it did has taken away the button that opened it, so the keyboard goes on from the top of the page.
      if (document.activeElement === document.body)
        document.querySelector("main")?.focus({ preventScroll: true });
    };
  }, []);
  return (
    <dialog ref={dialog} aria-labelledby={heading} onClose={onClose}>
      <h2 id={heading}>{title}</h2>
      {children(close)}
      <Button label="Close" icon={X} tone="quiet" compact onClick={close} />
    </dialog>
  );
}

type Opener = Pick<ButtonProps, "label" | "icon" | "tone" | "compact"> & { title?: string };

export function DialogButton({
  title,
  children,
  ...button
}: Opener & { children(close: () => void): ReactNode }) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button {...button} aria-haspopup="dialog" onClick={() => setOpen(true)} />
      {open && (
        <Dialog title={title ?? button.label} onClose={() => setOpen(false)}>
          {children}
        </Dialog>
      )}
    </>
  );
}

interface AskProps extends Opener, Pick<FormProps, "submit" | "run" | "children"> {
  /** It cannot be taken back. */
  grave?: boolean;
}

/** A button that asks before it acts: for a form's values, or only whether to go on. */
export const Ask = ({ submit, run, grave, children, ...opener }: AskProps) => (
  <DialogButton {...opener}>
    {(close) => (
      <Form
        submit={submit}
        tone={grave ? "danger" : "primary"}
        run={(values) => run(values).then(close)}
        beside={<Button label="Cancel" tone="quiet" onClick={close} />}
      >
        {children}
      </Form>
    )}
  </DialogButton>
);

/** Like `Ask`, for a secret that is shown once: what `run` answers takes the place of the form. */
export function Issue({ submit, run, children, ...opener }: Omit<AskProps, "run"> & Issuing) {
  return <DialogButton {...opener}>{() => <Issued {...{ submit, run }}>{children}</Issued>}</DialogButton>;
}

interface Issuing {
  run(...values: Parameters<FormProps["run"]>): Promise<ReactNode>;
}

function Issued({ run, ...form }: Pick<FormProps, "submit" | "children"> & Issuing) {
  const [issued, setIssued] = useState<ReactNode>();
  return (
    <div aria-live="polite" className="stack">
      {issued ?? <Form {...form} run={(values) => run(values).then(setIssued)} />}
    </div>
  );
}
