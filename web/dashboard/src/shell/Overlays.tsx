import { Palette } from "../commands/Palette.tsx";
import { Picker } from "../commands/Picker.tsx";
import { ShortcutSheet } from "../commands/ShortcutSheet.tsx";
import { NewItemDialog } from "../compose/NewItemDialog.tsx";
import { useStore } from "../ui/store.ts";
import { Menu } from "./Menu.tsx";
import { closeOverlay, overlay } from "./overlay.ts";

export function Overlays() {
  const shown = useStore(overlay);
  return (
    <>
      {shown === "palette" && <Palette onClose={closeOverlay} />}
      {shown === "shortcuts" && <ShortcutSheet onClose={closeOverlay} />}
      {shown === "new-item" && <NewItemDialog onClose={closeOverlay} />}
      {shown === "menu" && <Menu onClose={closeOverlay} />}
      <Picker />
    </>
  );
}
