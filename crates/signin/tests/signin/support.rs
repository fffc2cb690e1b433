//! An issuer whose answers a test sets, and a user of it.

use std::{
    collections::{HashMap, VecDeque},
    fmt::Debug,
    fs,
    io::{self, BufRead, BufReader, Read, Write},
    net::{TcpListener, TcpStream},
    path::PathBuf,
    sync::{Arc, Mutex, atomic::AtomicBool},
    thread,
    time::{SystemTime, UNIX_EPOCH},
};

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use loopback_signin::{Access, Credentials, Error, Issuer, Keychain};
use ring::{
    rand::SystemRandom,
    signature::{ECDSA_P256_SHA256_FIXED_SIGNING as ES256, EcdsaKeyPair, KeyPair},
};
use serde_json::{Value, json};
use tempfile::TempDir;

pub const DISCOVERY: &str = "/.well-known/openid-configuration";
/// A status that stands for a connection closed with no answer.
pub const HANG_UP: u16 = 0;

pub type Form = HashMap<String, String>;

#[derive(Default)]
struct State {
    /// The last answer of a path is given again and again.
    answers: HashMap<String, VecDeque<(u16, String)>>,
    requests: Vec<(String, Form)>,
}

pub struct Server {
    pub url: String,
    pub key: Key,
    state: Arc<Mutex<State>>,
}

impl Server {
    pub fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let server = Self { url, key: Key::new("first"), state: Arc::default() };
        let state = server.state.clone();
        thread::spawn(move || listener.incoming().flatten().for_each(|stream| drop(serve(stream, &state))));
        server.describe(json!({}));
        server.offer_code(json!({}));
        server.answer("/keys", 200, json!({ "keys": [server.key.jwk()] }));
        server.answer("/token", 200, server.grant(json!({})));
        server.answer("/revoke", 200, "");
        server
    }

    pub fn issuer(&self) -> Issuer {
        Issuer::new(&self.url, "loopback", "loopback").unwrap()
    }

    pub fn answer(&self, path: &str, status: u16, body: impl ToString) {
        self.state.lock().unwrap().answers.remove(path);
        self.then(path, status, body);
    }

    pub fn then(&self, path: &str, status: u16, body: impl ToString) {
        self.state
            .lock()
            .unwrap()
            .answers
            .entry(path.into())
            .or_default()
            .push_back((status, body.to_string()));
    }

    pub fn requests(&self, path: &str) -> Vec<Form> {
        let state = self.state.lock().unwrap();
        state.requests.iter().filter(|(asked, _)| asked == path).map(|(_, form)| form.clone()).collect()
    }

    pub fn describe(&self, changes: Value) {
        let url = &self.url;
        let document = json!({
            "issuer": url,
            "device_authorization_endpoint": format!("{url}/device"),
            "token_endpoint": format!("{url}/token"),
            "revocation_endpoint": format!("{url}/revoke"),
            "jwks_uri": format!("{url}/keys"),
        });
        self.answer(DISCOVERY, 200, changed(document, changes));
    }

    pub fn offer_code(&self, changes: Value) {
        let offer = json!({
            "device_code": "device-secret", "user_code": "ABCD-EFGH", "expires_in": 600, "interval": 0,
            "verification_uri": format!("{}/activate", self.url),
        });
        self.answer("/device", 200, changed(offer, changes));
    }

    pub fn claims(&self, changes: Value) -> Value {
        let claims = json!({
            "iss": self.url, "aud": "loopback", "sub": "u1", "email": "operator@example.com",
            "scope": "openid loopback.operate", "exp": now() + 3600,
        });
        changed(claims, changes)
    }

    pub fn token(&self, changes: Value) -> String {
        self.key.sign(json!({}), &self.claims(changes))
    }

    pub fn grant(&self, changes: Value) -> Value {
        let grant = json!({ "access_token": self.token(json!({})), "refresh_token": "refresh-1", "expires_in": 3600 });
        changed(grant, changes)
    }
}

fn serve(stream: TcpStream, state: &Mutex<State>) -> io::Result<()> {
    let mut reader = BufReader::new(&stream);
    let head: Vec<String> =
        (&mut reader).lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
    let length =
        head.iter().find_map(|line| line.to_lowercase().strip_prefix("content-length: ")?.parse().ok());
    let mut body = vec![0; length.unwrap_or(0)];
    reader.read_exact(&mut body)?;
    let path = head.first().and_then(|line| line.split(' ').nth(1)).unwrap_or_default();

    let mut state = state.lock().unwrap();
    state.requests.push((path.into(), url::form_urlencoded::parse(&body).into_owned().collect()));
    let (status, body) = match state.answers.get_mut(path) {
        Some(answers) if answers.len() > 1 => answers.pop_front().unwrap(),
        Some(answers) => answers[0].clone(),
        None => (404, String::new()),
    };
    if status == HANG_UP {
        return Ok(());
    }
    let head = format!("HTTP/1.1 {status} X\r\nLocation: /moved\r\nContent-Length: {}\r\n\r\n", body.len());
    (&stream).write_all((head + &body).as_bytes())
}

pub struct Key {
    id: &'static str,
    pair: EcdsaKeyPair,
}

impl Key {
    pub fn new(id: &'static str) -> Self {
        let random = SystemRandom::new();
        let document = EcdsaKeyPair::generate_pkcs8(&ES256, &random).unwrap();
        Self { id, pair: EcdsaKeyPair::from_pkcs8(&ES256, document.as_ref(), &random).unwrap() }
    }

    pub fn jwk(&self) -> Value {
        let (x, y) = self.pair.public_key().as_ref()[1..].split_at(32);
        json!({ "kty": "EC", "crv": "P-256", "kid": self.id, "x": encode(x), "y": encode(y) })
    }

    pub fn sign(&self, header_changes: Value, claims: &Value) -> String {
        let header = changed(json!({ "alg": "ES256", "typ": "JWT", "kid": self.id }), header_changes);
        jwt(&header, claims, |signed| self.pair.sign(&SystemRandom::new(), signed).unwrap())
    }
}

pub fn jwt<S: AsRef<[u8]>>(header: &Value, claims: &Value, sign: impl Fn(&[u8]) -> S) -> String {
    let signed = format!("{}.{}", encode(header.to_string()), encode(claims.to_string()));
    format!("{signed}.{}", encode(sign(signed.as_bytes())))
}

pub struct User {
    pub home: TempDir,
    pub credentials: Credentials,
}

impl User {
    pub fn new() -> Self {
        let home = tempfile::tempdir().unwrap();
        Self { credentials: Credentials::with_keychain(home.path().join("loopback"), Keychain::Off), home }
    }

    pub fn file(&self) -> PathBuf {
        self.home.path().join("loopback").join("credentials.json")
    }

    pub fn login(&self, issuer: &Issuer) -> Result<Access, Error> {
        self.credentials.begin(issuer)?.finish(&AtomicBool::new(false))
    }

    pub fn access(&self) -> Result<Access, Error> {
        self.credentials.access(None).map(|access| access.expect("somebody is signed in"))
    }

    /// Moves the kept times back, in place of waiting.
    pub fn let_pass(&self, seconds: u64) {
        let mut contents: Value = serde_json::from_slice(&fs::read(self.file()).unwrap()).unwrap();
        for field in ["expires_at", "refresh_at"] {
            contents["plain"][field] = json!(contents["plain"][field].as_u64().unwrap() - seconds);
        }
        fs::write(self.file(), contents.to_string()).unwrap();
    }
}

/// A null removes its field.
pub fn changed(mut object: Value, changes: Value) -> Value {
    let fields = object.as_object_mut().unwrap();
    fields.extend(changes.as_object().unwrap().clone());
    fields.retain(|_, value| !value.is_null());
    object
}

pub fn encode(bytes: impl AsRef<[u8]>) -> String {
    URL_SAFE_NO_PAD.encode(bytes)
}

pub fn now() -> u64 {
    SystemTime::now().duration_since(UNIX_EPOCH).unwrap().as_secs()
}

/// Also checks that the message is fit for a terminal, and holds no secret.
#[track_caller]
pub fn assert_refused<T: Debug>(result: Result<T, Error>, code: &str, words: &str) {
    let Error { code: actual, message } = result.unwrap_err();
    assert!(actual == code && message.contains(words), "{actual}: {message}");
    assert!(!message.contains(char::is_control), "{message:?}");
    assert!(
        !["eyJ", "refresh-1", "device-secret"].iter().any(|secret| message.contains(secret)),
        "{message}"
    );
}
