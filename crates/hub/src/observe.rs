//! Counts and logs each request.
//!
//! A request is known by its route's pattern. Its path, query and headers can hold a token, a secret or a
//! password's ticket, and are never written anywhere.

use std::{net::IpAddr, time::Instant};

use axum::{
    http::{Method, request::Parts},
    response::Response,
};

use crate::Hub;

pub struct Observation {
    started: Instant,
    method: &'static str,
    client: IpAddr,
}

impl Observation {
    pub fn begin(hub: &Hub, request: &Parts) -> Self {
        Self {
            started: Instant::now(),
            method: method_name(&request.method),
            client: hub.network.client_address(request),
        }
    }

    pub fn end(self, hub: &Hub, route: &'static str, token_name: Option<String>, response: &Response) {
        let Self { started, method, client } = self;
        let (status, took) = (response.status().as_u16(), started.elapsed());
        hub.metrics.count(route, method, status, took);
        tracing::info!(method, route, status, ms = took.as_micros() as f64 / 1000.0, %client, token_name, "request");
    }
}

/// A client can make up a method, and each would be a series of its own.
fn method_name(method: &Method) -> &'static str {
    let known = ["GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS"];
    known.into_iter().find(|name| *name == method.as_str()).unwrap_or("other")
}
