import "./popover.css";
import { Popover as Base } from "@base-ui/react/popover";
import { useState, type ReactElement, type ReactNode } from "react";
import { Boundary } from "./boundary.js";
import { Button } from "./button.js";

interface Props {
  trigger: ReactElement;
  title: string;
  wide?: boolean;
  /** A selector for what takes the focus when it closes, in place of its button. */
  returnsTo?: string;
  children: (close: () => void) => ReactNode;
}

/**
 * A dialog beside its button. A centred one would open in the middle of the frame, which may be
 * far outside the part of the LMS's page that is on screen.
 */
export function Popover({ trigger, title, wide, returnsTo, children }: Props) {
  const [open, setOpen] = useState(false);
  return (
    <Base.Root open={open} onOpenChange={setOpen} modal="trap-focus">
      <Base.Trigger render={trigger} />
      <Base.Portal>
        <Base.Positioner sideOffset={6} align={wide ? "end" : "start"} collisionPadding={12}>
          <Base.Popup
            finalFocus={() => (returnsTo && document.querySelector<HTMLElement>(returnsTo)) || true}
            className={wide ? "popover wide stack" : "popover stack"}
          >
            <div className="row spread">
              <Base.Title>{title}</Base.Title>
              <Base.Close render={<Button variant="quiet">Close</Button>} />
            </div>
            <Boundary>{children(() => setOpen(false))}</Boundary>
          </Base.Popup>
        </Base.Positioner>
      </Base.Portal>
    </Base.Root>
  );
}
