import "./tabs.css";
import { Tabs as Base } from "@base-ui/react/tabs";
import type { ReactNode } from "react";
import { Boundary } from "./boundary.js";

interface Props {
  label: string;
  /** The content of each tab, by its name. */
  panels: Record<string, ReactNode>;
  selected: string | undefined;
  onSelect: (name: string) => void;
}

export function Tabs({ label, panels, selected, onSelect }: Props) {
  return (
    <Base.Root value={selected} onValueChange={onSelect}>
      <Base.List className="tab-list" aria-label={label}>
        {Object.keys(panels).map((name) => (
          <Base.Tab key={name} value={name} className="tab">
            {name}
          </Base.Tab>
        ))}
      </Base.List>
      {Object.entries(panels).map(([name, panel]) => (
        <Base.Panel key={name} value={name}>
          <Boundary>{panel}</Boundary>
        </Base.Panel>
      ))}
    </Base.Root>
  );
}
