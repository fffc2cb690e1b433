-- POST /api/checkout
INSERT INTO orders (product_id, quantity, email, gift_note)
VALUES (:product_id, :quantity, :email, :gift_note)
RETURNING id, quantity * (SELECT price_cents FROM products WHERE products.id = product_id) AS total_cents;
