//! Load on a hub. The client shares two cores with what it measures, so it does as little as it can.

use std::{
    cell::Cell,
    time::{Duration, Instant},
};

use anyhow::{Result, ensure};
use futures_util::future::try_join_all;
use httparse::{EMPTY_HEADER, Response, Status};
use serde_json::{Value, json};
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
};

pub const CONNECTIONS: usize = 32;

pub struct Connection {
    stream: TcpStream,
    received: Vec<u8>,
}

pub fn get(path: &str) -> String {
    format!("GET {path} HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n")
}

pub fn post(path: &str, body: &Value) -> String {
    let body = body.to_string();
    format!(
        "POST {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nAccept: application/json, text/event-stream\r\n\
         Content-Type: application/json\r\nContent-Length: {}\r\n\r\n{body}",
        body.len()
    )
}

pub fn tool(name: &str, arguments: Value) -> String {
    let params = json!({ "name": format!("loopback_{name}"), "arguments": arguments });
    post("/mcp", &json!({ "jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params }))
}

/// Files a report of about 3 KB.
pub fn ingest() -> String {
    let request = |number| json!({ "url": format!("https://shop.example/api/orders/{number}"), "method": "POST", "status": if number == 11 { 500 } else { 200 }, "ms": 120 + number });
    let report = json!({
        "project": "shop", "type": "ui", "title": "Placing an order fails with a gift note", "route": "/checkout",
        "body": "The spinner turns for a while, and then the cart is empty and no order was made. ".repeat(6),
        "console": Vec::from_iter((0..12).map(|line| format!("TypeError: total is undefined, at submitOrder (checkout.tsx:{line}:17)"))),
        "network": Vec::from_iter((0..12).map(request)),
        "repro_steps": Vec::from_iter((0..14).map(|step| format!("Click the button {step} in the form of the checkout"))),
    });
    post("/ingest", &report)
}

impl Connection {
    pub async fn open(address: &str) -> Result<Self> {
        let stream = TcpStream::connect(address).await?;
        stream.set_nodelay(true)?;
        Ok(Self { stream, received: Vec::with_capacity(64 * 1024) })
    }

    /// The body of the answer, which must be a success.
    pub async fn send(&mut self, request: &str) -> Result<&str> {
        self.stream.write_all(request.as_bytes()).await?;
        self.received.clear();
        let (status, start, length) = loop {
            self.receive().await?;
            let mut headers = [EMPTY_HEADER; 32];
            let mut head = Response::new(&mut headers);
            if let Status::Complete(start) = head.parse(&self.received)? {
                let length =
                    head.headers.iter().find(|header| header.name.eq_ignore_ascii_case("content-length"));
                let length =
                    length.and_then(|header| str::from_utf8(header.value).ok()?.parse::<usize>().ok());
                break (head.code.unwrap_or_default(), start, length);
            }
        };
        match length {
            Some(length) => self.receive_up_to(start + length).await?,
            None => self.receive_chunks(start).await?,
        }
        let body = str::from_utf8(&self.received[start..])?;
        ensure!((200..300).contains(&status), "{status} {body}");
        Ok(body)
    }

    /// Leaves only their contents.
    async fn receive_chunks(&mut self, mut start: usize) -> Result<()> {
        loop {
            let Ok(Status::Complete((head, size))) = httparse::parse_chunk_size(&self.received[start..])
            else {
                self.receive().await?;
                continue;
            };
            self.received.drain(start..start + head);
            start += usize::try_from(size)?;
            self.receive_up_to(start + 2).await?;
            self.received.drain(start..start + 2);
            if size == 0 {
                return Ok(());
            }
        }
    }

    async fn receive_up_to(&mut self, length: usize) -> Result<()> {
        while self.received.len() < length {
            self.receive().await?;
        }
        Ok(())
    }

    async fn receive(&mut self) -> Result<()> {
        ensure!(self.stream.read_buf(&mut self.received).await? > 0, "the server hung up");
        Ok(())
    }
}

/// Answers in a second, with each connection waiting for one before it asks again.
pub async fn rate(address: &str, requests: &[String], time: Duration) -> Result<f64> {
    let started = Instant::now();
    let answers = send_all(address, |number| {
        (started.elapsed() < time).then(|| &requests[number as usize % requests.len()])
    })
    .await?;
    Ok(f64::from(answers) / started.elapsed().as_secs_f64())
}

/// Sends numbered requests until there is none, and tells how many there were.
pub async fn send_all<T: AsRef<str>>(address: &str, request: impl Fn(u32) -> Option<T>) -> Result<u32> {
    let sent = Cell::new(0);
    let ask = async |_| {
        let mut connection = Connection::open(address).await?;
        while let Some(request) = request(sent.get()) {
            sent.set(sent.get() + 1);
            connection.send(request.as_ref()).await?;
        }
        anyhow::Ok(())
    };
    try_join_all((0..CONNECTIONS).map(ask)).await?;
    Ok(sent.get())
}
