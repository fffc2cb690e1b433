//! What only PostgreSQL has: many machines, a network between them, and a server that can go away. The rest of the
//! suite runs on it too, with `LOOPBACK_TEST_ENGINE=postgres`.

mod connecting;
mod faults;
mod machines;
