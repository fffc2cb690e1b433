import * as Dialog from "@radix-ui/react-dialog";

export function Terms() {
  return (
    <Dialog.Root>
      <Dialog.Trigger>Terms</Dialog.Trigger>
      <Dialog.Portal>
        <Dialog.Content>
          <Dialog.Title>Terms of sale</Dialog.Title>
          <Dialog.Description>Returns are free.</Dialog.Description>
          <Dialog.Close asChild>
            <button>Agree</button>
          </Dialog.Close>
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
