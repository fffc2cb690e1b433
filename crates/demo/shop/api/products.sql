-- GET /api/products
SELECT id, name, origin, notes, price_cents, colour FROM products ORDER BY id;
