import { useKept } from "../frame/kept.js";
import { Button } from "../ui/button.js";
import { Checkbox } from "../ui/fields.js";
import { Popover } from "../ui/popover.js";
import { KEYS_OFF, WORK_IN_HAND } from "./marking-keys.js";

const HINTS = {
  Enter: "Save, or confirm a screenful",
  "Ctrl+Enter": "Save from a comment",
  "1–9": "Tick or untick an item, or type a score",
  Backspace: "Clear a score",
  A: "Go back to the suggestion",
  T: "Give only a total",
  P: "Move the numbers between criteria and points",
  C: "Comment, on the selected passage if there is one",
  S: "Skip",
  U: "Undo",
  "← →": "Step through marked work",
};

export function KeyHints() {
  const [areOff, setOff] = useKept<true>(KEYS_OFF);
  return (
    <Popover trigger={<Button variant="quiet">Keys</Button>} title="Keys" returnsTo={WORK_IN_HAND}>
      {() => (
        <>
          <dl className="pairs small">
            {Object.entries(HINTS).map(([key, action]) => (
              <div key={key}>
                <dt>{action}</dt>
                <dd>
                  <kbd>{key}</kbd>
                </dd>
              </div>
            ))}
          </dl>
          <Checkbox
            label="Use single keys"
            checked={!areOff}
            onChange={() => setOff(areOff ? undefined : true)}
          />
        </>
      )}
    </Popover>
  );
}
