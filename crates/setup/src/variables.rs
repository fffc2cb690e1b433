//! The variables that a server needs, where it does not inherit the user's shell.

/// What the hub and a stdio server both read, beside `LOOPBACK_DB`.
const OF_EVERY_SERVER: &[&str] = &[
    "LOOPBACK_BROWSER",
    "LOOPBACK_LEASE_SECONDS",
    "LOOPBACK_REPLAY_SECONDS",
    "LOOPBACK_REQUIRE_PROOF",
    "LOOPBACK_WAIT_SECONDS",
    "PGPASSWORD",
    "PGSSLMODE",
];

const OF_A_STDIO_SERVER: &[&str] = &[
    "LOOPBACK_DRIVEN",
    "HITL_HOST",
    "HITL_PORT",
    "HITL_NO_LAUNCH",
    // By these a question opens a browser, or knows that it cannot.
    "BROWSER",
    "DISPLAY",
    "WAYLAND_DISPLAY",
    "XAUTHORITY",
    "XDG_RUNTIME_DIR",
    "DBUS_SESSION_BUS_ADDRESS",
    "WSL_DISTRO_NAME",
    "SSH_CONNECTION",
];

/// Less those that have a flag.
const OF_THE_HUB: &[&str] =
    &["LOOPBACK_TOKEN", "LOOPBACK_DRAIN_SECONDS", "LOOPBACK_SENTRY_SECRET", "LOOPBACK_POSTHOG_SECRET"];

/// Commands need the path, the screen needs its display, and TLS may need a private authority.
pub const OF_A_DEVICE: &[&str] = &["PATH", "DISPLAY", "XAUTHORITY", "SSL_CERT_FILE", "SSL_CERT_DIR"];

pub(crate) fn of_a_stdio_server() -> Vec<&'static str> {
    [&["LOOPBACK_DB"], OF_EVERY_SERVER, OF_A_STDIO_SERVER].concat()
}

pub fn of_the_hub() -> Vec<&'static str> {
    [OF_THE_HUB, OF_EVERY_SERVER].concat()
}

pub fn is_secret(name: &str) -> bool {
    ["LOOPBACK_TOKEN", "LOOPBACK_DB", "PGPASSWORD"].contains(&name) || name.ends_with("_SECRET")
}
