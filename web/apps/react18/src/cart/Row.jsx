import { memo } from "react";

function refuse(name) {
  throw new Error(`${name} cannot be removed`);
}

export const Row = memo(function Row({ name }) {
  return (
    <li>
      <span>{name}</span>
      <button onClick={() => refuse(name)}>Remove {name}</button>
    </li>
  );
});
