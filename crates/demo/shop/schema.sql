-- The shop's database. It lives in memory, and is made anew whenever this file changes.

CREATE TABLE products (
  id          INTEGER PRIMARY KEY,
  name        TEXT    NOT NULL,
  origin      TEXT    NOT NULL,
  notes       TEXT    NOT NULL,
  price_cents INTEGER NOT NULL,
  colour      TEXT    NOT NULL
);

CREATE TABLE orders (
  id         INTEGER PRIMARY KEY,
  product_id INTEGER NOT NULL REFERENCES products (id),
  quantity   INTEGER NOT NULL CHECK (quantity > 0),
  email      TEXT    NOT NULL,
  placed_at  TEXT    NOT NULL DEFAULT CURRENT_TIMESTAMP
);

-- What the assistant knows. `keyword` is the word in a question that a page answers.
CREATE TABLE help_pages (
  path     TEXT    PRIMARY KEY,
  keyword  TEXT    NOT NULL,
  archived INTEGER NOT NULL,
  answer   TEXT    NOT NULL
);

INSERT INTO products (name, origin, notes, price_cents, colour) VALUES
  ('First Light',  'Ethiopia',  'Jasmine, peach, black tea',    1900, '#d9823b'),
  ('Hearth',       'Brazil',    'Cocoa, hazelnut, brown sugar', 1500, '#7a4632'),
  ('High Meadow',  'Colombia',  'Red apple, caramel, honey',    1700, '#5f7f58'),
  ('Bramble',      'Kenya',     'Blackcurrant, grapefruit',     2100, '#8c3b55'),
  ('Long Night',   'Sumatra',   'Cedar, molasses, clove',       1600, '#34465e'),
  ('Quiet Hours',  'Guatemala', 'Decaf. Toffee and orange',     1600, '#b89a5e');

INSERT INTO help_pages (path, keyword, archived, answer) VALUES
  ('help/2019/returns', 'return', 1, 'You can return any bag within 90 days, even if it is opened.'),
  ('help/returns',      'return', 0, 'You can return an unopened bag within 30 days for a full refund.'),
  ('help/shipping',     'ship',   0, 'We ship within two working days of roasting.'),
  ('help/grinding',     'grind',  0, 'We sell whole beans. Grind them just before you brew.');
