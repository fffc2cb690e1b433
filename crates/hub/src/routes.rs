//! The router, and the handlers of its [`table`].

mod asks;
mod attachments;
mod bulk;
mod errors;
mod ingest;
mod insights;
mod items;
mod lists;
mod mcp;
mod merging;
mod operating;
mod own_pins;
mod pages;
mod reporter;
mod table;

use std::sync::Arc;

use axum::{
    Router,
    extract::{Request, State},
    handler::Handler,
    http::{Method, StatusCode, Uri},
    middleware::{Next, from_fn_with_state},
    response::Response,
    routing::{MethodRouter, any},
};
use loopback_core::text::quoted;

pub use self::{
    errors::WebhookSecrets,
    mcp::{McpService, service as mcp_service},
    table::table,
};
use crate::{
    Hub,
    guard::{self, Access},
    observe::Observation,
    openapi::Operation,
    problem::Problem,
};

/// One path. All its methods, known or not, pass the same guard.
pub struct Route {
    pub path: &'static str,
    pub access: Access,
    pub operations: Vec<(Method, Operation)>,
    handlers: MethodRouter<Arc<Hub>>,
}

pub fn router(hub: Arc<Hub>) -> Router {
    let guarded = |handlers: MethodRouter<Arc<Hub>>, entry| {
        handlers.layer(from_fn_with_state((Arc::clone(&hub), entry), pass))
    };
    let routes = table().into_iter().fold(Router::new(), |router, Route { path, access, handlers, .. }| {
        router.route(path, guarded(handlers.fallback(wrong_method), Some((path, access))))
    });
    routes.fallback_service(guarded(any(no_route), None).with_state::<()>(Arc::clone(&hub))).with_state(hub)
}

/// A route's pattern and guard. None for a path that no route has.
type Entry = Option<(&'static str, Access)>;

/// What every request goes through. It is one layer, because each costs allocations.
async fn pass(State((hub, entry)): State<(Arc<Hub>, Entry)>, request: Request, next: Next) -> Response {
    let (route, access) = entry.unwrap_or_else(|| {
        // Refused for its missing token, a mistyped DSN would send its owner the wrong way.
        ("other", if errors::is_meant_for_them(request.uri().path()) { Access::Open } else { Access::READ })
    });
    let (parts, body) = request.into_parts();
    let observation = Observation::begin(&hub, &parts);
    let (token, response) = guard::protect(&hub, access, Request::from_parts(parts, body), next).await;
    observation.end(&hub, route, token, &response);
    response
}

async fn wrong_method(method: Method) -> Problem {
    Problem::new(StatusCode::METHOD_NOT_ALLOWED, format!("this route does not take {method}"))
        .hint("The Allow header names the methods that it takes.")
}

async fn no_route(uri: Uri) -> Problem {
    if errors::is_meant_for_them(uri.path()) {
        return errors::wrong_address();
    }
    Problem::new(StatusCode::NOT_FOUND, format!("there is no route {}", quoted(uri.path())))
        .hint("/openapi.json lists the routes.")
}

fn route(path: &'static str, access: Access) -> Route {
    Route { path, access, operations: Vec::new(), handlers: MethodRouter::new() }
}

macro_rules! methods {
    ($($name:ident: $method:ident),*) => {
        impl Route {
            $(fn $name<T: 'static>(mut self, handler: impl Handler<T, Arc<Hub>>, operation: Operation) -> Self {
                self.operations.push((Method::$method, operation));
                Self { handlers: self.handlers.$name(handler), ..self }
            })*
        }
    };
}
methods!(get: GET, post: POST, put: PUT, patch: PATCH, delete: DELETE);
