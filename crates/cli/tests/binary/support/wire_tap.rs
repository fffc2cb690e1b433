//! A stretch of network that a test can break.

use std::{
    io::{Read, Write},
    net::{Shutdown, TcpListener, TcpStream},
    sync::{Arc, Mutex},
    thread,
};

#[derive(Default)]
struct State {
    streams: Vec<TcpStream>,
    /// Bytes from the server that hold this break every connection, and are not delivered.
    trigger: Option<&'static str>,
}

pub struct WireTap {
    pub url: String,
    state: Arc<Mutex<State>>,
}

impl WireTap {
    pub fn before(url: &str) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let tap = Self { url: format!("ws://{}", listener.local_addr().unwrap()), state: Arc::default() };
        let (state, address) = (Arc::clone(&tap.state), url.trim_start_matches("ws://").to_owned());
        thread::spawn(move || {
            for client in listener.incoming().map(Result::unwrap) {
                let Ok(server) = TcpStream::connect(&address) else { continue };
                for (from, to) in [(&client, &server), (&server, &client)] {
                    state.lock().unwrap().streams.push(from.try_clone().unwrap());
                    let (from, to, state) =
                        (from.try_clone().unwrap(), to.try_clone().unwrap(), Arc::clone(&state));
                    thread::spawn(move || pass(from, to, &state));
                }
            }
        });
        tap
    }

    pub fn cut(&self) {
        cut(&mut self.state.lock().unwrap());
    }

    /// What a client sends is masked, so only the server's bytes can match.
    pub fn cut_before(&self, text: &'static str) {
        self.state.lock().unwrap().trigger = Some(text);
    }
}

fn pass(mut from: TcpStream, mut to: TcpStream, state: &Mutex<State>) {
    let mut buffer = [0; 16 * 1024];
    while let Ok(count @ 1..) = from.read(&mut buffer) {
        let mut state = state.lock().unwrap();
        if state
            .trigger
            .take_if(|trigger| String::from_utf8_lossy(&buffer[..count]).contains(*trigger))
            .is_some()
        {
            cut(&mut state);
        }
        drop(state);
        if to.write_all(&buffer[..count]).is_err() {
            break;
        }
    }
    let _ = to.shutdown(Shutdown::Both);
}

fn cut(state: &mut State) {
    for stream in state.streams.drain(..) {
        let _ = stream.shutdown(Shutdown::Both);
    }
}
