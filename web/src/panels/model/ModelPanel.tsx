import { RoundsPanel } from "../rounds/RoundsPanel";

export function ModelPanel() {
  return <RoundsPanel />;
}
