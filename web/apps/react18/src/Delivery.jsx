import { useState } from "react";

// Both branches give a <p>, so React keeps one element for the two.
export function Delivery() {
  const [isChosen, setChosen] = useState(false);
  if (!isChosen) {
    return <p onClick={() => setChosen(true)}>Choose a day</p>;
  }
  return <p>Arrives on Monday</p>;
}
