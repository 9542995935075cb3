import "./disclosure.css";
import { Collapsible } from "@base-ui/react/collapsible";
import type { ReactNode } from "react";

interface Props {
  summary: ReactNode;
  defaultOpen?: boolean;
  children: ReactNode;
}

/** Its children are mounted only while it is open, so they load nothing until then. */
export function Disclosure({ summary, defaultOpen, children }: Props) {
  return (
    <Collapsible.Root defaultOpen={defaultOpen}>
      <Collapsible.Trigger className="disclosure-trigger">{summary}</Collapsible.Trigger>
      <Collapsible.Panel className="disclosure-panel stack">{children}</Collapsible.Panel>
    </Collapsible.Root>
  );
}
