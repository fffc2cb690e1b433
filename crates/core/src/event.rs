//! What an error tracker's SDK or webhook tells, once it has been read.

use crate::{exception::Exception, joining::Served, report::Report, time::Timestamp};

#[derive(Debug, Clone, PartialEq)]
pub struct Event {
    /// The same for each delivery of one event, and different in each project.
    pub key: String,
    pub report: Report,
    pub exception: Option<Exception>,
    pub served: Served,
    /// By the hub's clock, if the sender told.
    pub happened_at: Option<Timestamp>,
    /// The key of the error that a user's feedback is about.
    pub about: Option<String>,
}
