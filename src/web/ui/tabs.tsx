import "./tabs.css";
import { Tabs as Base } from "@base-ui/react/tabs";
import { useState, type ReactNode } from "react";
import { Boundary } from "./boundary.js";

interface Props {
  label: string;
  /** The content of each tab, by its name. */
  panels: Record<string, ReactNode>;
  /** The tab that, once opened, keeps what was typed in it while another is shown. */
  kept?: string;
  selected: string | undefined;
  onSelect: (name: string) => void;
}

export function Tabs({ label, panels, kept, selected: wanted, onSelect }: Props) {
  const names = Object.keys(panels);
  const selected = names.find((name) => name === wanted) ?? names[0];
  const [keeping, setKeeping] = useState(false);
  if (selected === kept && !keeping) setKeeping(true);

  return (
    <Base.Root value={selected} onValueChange={onSelect}>
      <Base.List className="tab-list" aria-label={label}>
        {names.map((name) => (
          <Base.Tab key={name} value={name} className="tab">
            {name}
          </Base.Tab>
        ))}
      </Base.List>
      {Object.entries(panels).map(([name, panel]) => (
        <Base.Panel key={name} value={name} keepMounted={keeping && name === kept}>
          <Boundary>{panel}</Boundary>
        </Base.Panel>
      ))}
    </Base.Root>
  );
}
