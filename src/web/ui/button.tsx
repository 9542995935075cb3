import "./button.css";
import { Button as BaseButton } from "@base-ui/react/button";
import type { ComponentProps } from "react";

interface Props extends ComponentProps<"button"> {
  variant?: "primary" | "secondary" | "quiet";
}

/** A disabled button keeps the focus, so that nobody loses their place while it works. */
export function Button({ variant = "secondary", ...props }: Props) {
  return <BaseButton className={`button ${variant}`} focusableWhenDisabled {...props} />;
}
