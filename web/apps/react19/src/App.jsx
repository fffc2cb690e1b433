import { Row } from "./cart/Row.jsx";
import { Delivery } from "./Delivery.jsx";
import { Terms } from "./Terms.jsx";

export function App() {
  return (
    <main>
      <h1>Cart</h1>
      <ul>
        <Row name="Tea" />
        <Row name="Mug" />
      </ul>
      <Delivery />
      <Terms />
    </main>
  );
}
