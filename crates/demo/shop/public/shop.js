// The shop's front end. Each call to /api/NAME runs the file api/NAME.sql.

const checkout = document.querySelector("#checkout");
const orderButton = document.querySelector("#place-order");
const orderResult = document.querySelector("#order-result");
const assistant = document.querySelector("#assistant");
const suggestion = document.querySelector("#suggestion");
const conversation = document.querySelector("#conversation");

const dollars = new Intl.NumberFormat("en-US", { style: "currency", currency: "USD" });
const price = (cents) => dollars.format(cents / 100);

let products = [];

async function api(name, body) {
  const post = body && {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  };
  const response = await fetch(`/api/${name}`, post);
  if (!response.ok) throw new Error(`/api/${name} answered ${response.status}`);
  return (await response.json()).rows;
}

async function showProducts() {
  try {
    products = await api("products");
    document.querySelector("#products").replaceChildren(...products.map(productCard));
    showOrder();
    orderButton.disabled = false;
  } catch (error) {
    console.error("The shelf did not load:", error);
    showResult("failure", "We couldn’t load our coffees. Please reload the page.");
  }
}

function productCard(product, index) {
  const card = document.querySelector("#product").content.firstElementChild.cloneNode(true);
  card.id = `product-${product.id}`;
  card.style.setProperty("--bag", product.colour);
  card.querySelector("input").value = product.id;
  card.querySelector("input").checked = index === 0;
  card.querySelector(".name").textContent = product.name;
  card.querySelector(".price").textContent = price(product.price_cents);
  card.querySelector(".notes").textContent = product.notes;
  card.querySelector(".origin").textContent = product.origin;
  return card;
}

function readOrder() {
  const fields = new FormData(checkout);
  return {
    product_id: Number(fields.get("product_id")),
    quantity: Number(fields.get("quantity")),
    email: fields.get("email"),
    gift_note: fields.get("gift_note"),
  };
}

function showOrder() {
  const order = readOrder();
  const product = products.find(({ id }) => id === order.product_id);
  if (!product) return;
  checkout.style.setProperty("--bag", product.colour);
  document.querySelector("#chosen-name").textContent = product.name;
  document.querySelector("#total").textContent = price(product.price_cents * order.quantity);
}

async function placeOrder() {
  try {
    const [order] = await api("checkout", readOrder());
    showResult("success", `Thank you! Order #${order.id} is placed: ${price(order.total_cents)}.`);
  } catch (error) {
    console.error("Checkout failed:", error);
    showResult("failure", "Sorry, your order was not placed.");
  }
}

function showResult(outcome, text) {
  orderResult.className = outcome;
  orderResult.textContent = text;
}

async function ask(question) {
  suggestion.hidden = true;
  conversation.replaceChildren(message("question", question));
  try {
    const [reply] = await api("assistant", { question });
    conversation.append(reply ? answerMessage(reply) : message("answer", "Sorry, I don’t know."));
  } catch (error) {
    console.error("The assistant failed:", error);
    conversation.append(message("answer", "Sorry, I can’t answer just now."));
  }
}

function answerMessage({ answer, run_id, model, source }) {
  const element = message("answer", answer);
  element.id = "assistant-answer";
  // A pin on this answer carries these along, so an agent can tell which run went wrong.
  element.dataset.loopbackContext = JSON.stringify({ run_id, model, source });
  return element;
}

function message(className, textContent) {
  return Object.assign(document.createElement("p"), { className, textContent });
}

document.addEventListener("input", showOrder);
checkout.addEventListener("submit", (event) => {
  event.preventDefault();
  placeOrder();
});
suggestion.addEventListener("click", () => ask(suggestion.textContent.trim()));
assistant.addEventListener("submit", (event) => {
  event.preventDefault();
  ask(assistant.elements.question.value);
  assistant.reset();
});

showProducts();
