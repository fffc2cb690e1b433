//! A relay's address, and dialling it.

use std::{fmt, io, time::Duration};

use hyper::{Response, header};
use loopback_core::text::quoted;
use percent_encoding::percent_decode;
use rustls::pki_types::ServerName;
use tokio::net::TcpStream;
use tokio_rustls::client::TlsStream;
use tokio_tungstenite::{
    WebSocketStream, client_async_with_config,
    tungstenite::{self, client::IntoClientRequest, protocol::WebSocketConfig},
};
use tokio_util::either::Either;
use url::Url;

use crate::{
    Fault, Result, tls,
    wire::{FAULT_HEADER, HEARTBEAT_HEADER},
};

const CONNECT_PATIENCE: Duration = Duration::from_secs(10);
/// Longer than a relay waits for a device to dial back, so that its word on that arrives.
const ANSWER_PATIENCE: Duration = Duration::from_secs(40);

type Transport = Either<TcpStream, Box<TlsStream<TcpStream>>>;
pub type Socket = WebSocketStream<Transport>;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct RelayUrl(Url);

pub(crate) struct Dialled {
    pub socket: Socket,
    pub heartbeat: Duration,
}

impl RelayUrl {
    /// Takes `wss://`, `https://` and a bare host alike. Plain text is for this machine only.
    pub fn secure(typed: &str) -> Result<Self> {
        let url = Self::any(typed)?;
        if url.is_exposed() {
            let message = format!(
                "{url} is not encrypted, so tokens and files would cross the network in the clear. Use wss://, or, on a \
                 network that you trust, pass --insecure or set LOOPBACK_INSECURE=1"
            );
            return Err(Fault::new("EINSECURE", message));
        }
        Ok(url)
    }

    pub fn any(typed: &str) -> Result<Self> {
        let invalid = |shown: &str| {
            Fault::new(
                "EINVAL",
                format!("{shown} is not a relay's URL: give one such as wss://relay.example.com"),
            )
        };
        let (scheme, rest) = typed.trim().split_once("://").unwrap_or(("", typed.trim()));
        let parse =
            |scheme| Url::parse(&format!("{scheme}://{rest}")).map(Self).map_err(|_| invalid(&quoted(typed)));
        let url = match scheme.to_lowercase().as_str() {
            "ws" | "http" => parse("ws")?,
            "wss" | "https" => parse("wss")?,
            "" => Some(parse("ws")?).filter(|plain| !plain.is_exposed()).map_or_else(|| parse("wss"), Ok)?,
            _ => return Err(invalid(&quoted(typed))),
        };
        // Either may be a secret, so neither is repeated.
        let has_user = !url.0.username().is_empty() || url.0.password().is_some();
        if has_user || url.0.query().is_some() || url.0.fragment().is_some() {
            return Err(invalid("one with a user name or a query"));
        }
        Ok(url)
    }

    /// Whether it is plain text to another machine.
    pub fn is_exposed(&self) -> bool {
        self.0.scheme() == "ws" && !loopback_signin::is_loopback(&self.0)
    }

    /// The same address, for a browser.
    pub fn web(&self) -> String {
        self.to_string().replacen("ws", "http", 1)
    }

    pub(crate) async fn dial(&self, path: &str, token: &str, config: WebSocketConfig) -> Result<Dialled> {
        let unreachable = |cause: &dyn fmt::Display| {
            Fault::new("ERELAY", format!("cannot reach the relay at {self}: {cause}"))
        };
        let mut request =
            format!("{self}/{path}").into_client_request().map_err(|error| unreachable(&error))?;
        let bearer = format!("Bearer {token}").parse();
        let bearer =
            bearer.map_err(|_| Fault::new("EAUTH", "the token holds a line break: paste it as one line"))?;
        request.headers_mut().insert(header::AUTHORIZATION, bearer);

        let transport = tokio::time::timeout(CONNECT_PATIENCE, self.connect()).await;
        let transport =
            transport.map_err(|_| unreachable(&"timed out"))?.map_err(|error| unreachable(&error))?;
        let upgrade =
            tokio::time::timeout(ANSWER_PATIENCE, client_async_with_config(request, transport, Some(config)));
        match upgrade.await.map_err(|_| unreachable(&"it does not answer"))? {
            Ok((socket, answer)) => {
                let period = answer
                    .headers()
                    .get(HEARTBEAT_HEADER)
                    .and_then(|period| period.to_str().ok()?.parse().ok());
                let period: u32 =
                    period.ok_or_else(|| unreachable(&"what answers there is no Loopback relay"))?;
                Ok(Dialled { socket, heartbeat: Duration::from_millis(period.max(1).into()) })
            }
            Err(tungstenite::Error::Http(answer)) => Err(fault_in(&answer).unwrap_or_else(|| {
                let hint = "Is it a Loopback relay, and does its proxy pass WebSockets on?";
                unreachable(&format!("it answered {}. {hint}", answer.status()))
            })),
            Err(tungstenite::Error::Protocol(error)) if self.0.scheme() == "ws" => {
                Err(unreachable(&format!("{error}. If it has TLS, its URL starts with wss://")))
            }
            Err(error) => Err(unreachable(&error)),
        }
    }

    async fn connect(&self) -> io::Result<Transport> {
        let host = self.0.host_str().unwrap_or_default().trim_matches(['[', ']']);
        let stream = TcpStream::connect((host, self.0.port_or_known_default().unwrap_or_default())).await?;
        stream.set_nodelay(true)?;
        if self.0.scheme() == "ws" {
            return Ok(Either::Left(stream));
        }
        let name = ServerName::try_from(host.to_owned()).map_err(io::Error::other)?;
        let secured = tls::connector().map_err(io::Error::other)?.connect(name, stream).await;
        Ok(Either::Right(Box::new(secured.map_err(|error| io::Error::other(tls::explain(&error)))?)))
    }
}

impl fmt::Display for RelayUrl {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.0.as_str().trim_end_matches('/'))
    }
}

fn fault_in<T>(answer: &Response<T>) -> Option<Fault> {
    let json: Vec<u8> = percent_decode(answer.headers().get(FAULT_HEADER)?.as_bytes()).collect();
    serde_json::from_slice(&json).ok().map(Fault::harmless)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_is_taken_as_people_type_it() {
        for (typed, meant) in [
            (" https://Relay.example.com/ ", "wss://relay.example.com"),
            ("relay.example.com:80/loopback/", "wss://relay.example.com:80/loopback"),
            ("localhost:7078", "ws://localhost:7078"),
            ("HTTP://127.0.0.2:1", "ws://127.0.0.2:1"),
            ("ws://[::1]:7078", "ws://[::1]:7078"),
        ] {
            assert_eq!(RelayUrl::secure(typed).unwrap().to_string(), meant);
        }
    }

    #[test]
    fn plain_text_stays_on_this_machine() {
        for exposed in ["ws://10.0.0.2", "http://localhost.example.com", "ws://127.0.0.1.example.com"] {
            assert_eq!(RelayUrl::secure(exposed).unwrap_err().code, "EINSECURE");
            assert!(RelayUrl::any(exposed).is_ok());
        }
        for invalid in [
            "",
            "ftp://relay",
            "ws://localhost:hunter2@example.com",
            "wss://:hunter2@relay",
            "wss://relay/?token=hunter2",
        ] {
            let fault = RelayUrl::any(invalid).unwrap_err();
            assert!(fault.code == "EINVAL" && !fault.message.contains("hunter2"), "{fault}");
        }
    }
}
