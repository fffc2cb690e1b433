// A page of real Radix overlays. `overlays.spec.ts` bundles it.
import * as Dialog from "@radix-ui/react-dialog";
import * as Menu from "@radix-ui/react-dropdown-menu";
import { createRoot } from "react-dom/client";

function AddressDialog() {
  return (
    <Dialog.Root>
      <Dialog.Trigger>Edit address</Dialog.Trigger>
      <Dialog.Portal>
        <Dialog.Overlay style={{ position: "fixed", inset: 0, background: "#0008" }} />
        <Dialog.Content style={{ position: "fixed", inset: "20% 30%", background: "white" }}>
          <Dialog.Title>Address</Dialog.Title>
          <Dialog.Description>Where the order goes.</Dialog.Description>
          <input aria-label="Street" />
          <Dialog.Close id="save">Save</Dialog.Close>
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}

function OrderMenu() {
  return (
    <Menu.Root>
      <Menu.Trigger>Order</Menu.Trigger>
      <Menu.Portal>
        <Menu.Content style={{ background: "white" }}>
          <Menu.Item id="repeat">Repeat</Menu.Item>
          <Menu.Item id="refund">Refund</Menu.Item>
        </Menu.Content>
      </Menu.Portal>
    </Menu.Root>
  );
}

createRoot(document.getElementById("app")!).render(
  <>
    <AddressDialog />
    <OrderMenu />
  </>,
);
