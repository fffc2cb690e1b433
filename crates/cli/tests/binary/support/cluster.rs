//! A PostgreSQL server of a test's own, on 127.0.0.1. It ends with the process that started it, however that ends.

use std::{
    fs,
    net::TcpListener,
    os::unix::{fs::MetadataExt, process::CommandExt},
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
    sync::atomic::{AtomicU32, Ordering},
};

pub const PASSWORD: &str = "p@ss-hunter2";
const NOBODY: u32 = 65_534;

pub struct Cluster {
    pub folder: PathBuf,
    pub port: u16,
    /// Stops the server and removes its folder once its input closes.
    keeper: Child,
}

impl Cluster {
    /// The settings are lines of `postgresql.conf`.
    pub fn start(settings: &str) -> Self {
        let folder = tempfile::Builder::new().prefix("loopback-postgres").tempdir().unwrap().keep();
        fs::write(folder.join("password"), PASSWORD).unwrap();
        if folder.metadata().unwrap().uid() == 0 {
            // The server refuses to run as root.
            std::os::unix::fs::chown(&folder, Some(NOBODY), Some(NOBODY)).unwrap();
        }
        let script = r#"read -r _; "$0" stop --pgdata data --mode immediate; rm -rf "$PWD""#;
        let mut keeper = as_owner(&folder, Path::new("/bin/sh"));
        keeper.args(["-c", script]).arg(program("pg_ctl")).process_group(0);
        let keeper =
            keeper.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
        let cluster = Self { folder, port, keeper };

        cluster.run("initdb", "--pgdata data --no-sync --username loopback --pwfile password --auth md5 --encoding UTF8 --locale C --locale-provider icu --icu-locale en");
        let own = format!(
            "listen_addresses = '127.0.0.1'\nport = {port}\nunix_socket_directories = ''\nmax_connections = 400"
        );
        fs::write(cluster.folder.join("data/postgresql.auto.conf"), format!("{own}\n{settings}\n")).unwrap();
        cluster.resume();
        cluster
    }

    pub fn url(&self, database: &str) -> String {
        format!("postgres://loopback:{}@127.0.0.1:{}/{database}", PASSWORD.replace('@', "%40"), self.port)
    }

    pub fn new_database(&self) -> String {
        static MADE: AtomicU32 = AtomicU32::new(0);
        let name = format!("store_{}", MADE.fetch_add(1, Ordering::Relaxed));
        psql(&self.url("postgres"), &format!("CREATE DATABASE {name}"));
        self.url(&name)
    }

    /// As a crash does: nothing is written first.
    pub fn crash(&self) {
        self.run("pg_ctl", "stop --pgdata data --mode immediate");
    }

    pub fn resume(&self) {
        self.run("pg_ctl", "start --pgdata data --log log --wait");
    }

    /// A program of PostgreSQL's, or any other, as the server's user and in its folder.
    pub fn run(&self, name: &str, arguments: &str) {
        let ran = as_owner(&self.folder, &program(name)).args(arguments.split_whitespace()).output().unwrap();
        assert!(
            ran.status.success(),
            "{ran:?}\n{}",
            fs::read_to_string(self.folder.join("log")).unwrap_or_default()
        );
    }
}

impl Drop for Cluster {
    fn drop(&mut self) {
        let _ = self.keeper.wait();
    }
}

/// What the statements print.
pub fn psql(url: &str, sql: &str) -> String {
    let mut psql = Command::new(program("psql"));
    let ran = psql.env_clear().args(["--no-psqlrc", "-qAt", "--command", sql, url]).output().unwrap();
    assert!(ran.status.success(), "{sql}: {}", String::from_utf8_lossy(&ran.stderr));
    String::from_utf8(ran.stdout).unwrap().trim().into()
}

/// Debian keeps the server's programs off the PATH.
pub fn program(name: &str) -> PathBuf {
    let versions = fs::read_dir("/usr/lib/postgresql").into_iter().flatten().flatten();
    let mut folders: Vec<PathBuf> = versions
        .map(|version| version.path().join("bin"))
        .filter(|bin| bin.join("initdb").exists())
        .collect();
    folders.sort_by(|one, other| other.cmp(one));
    folders.extend(std::env::split_paths(&std::env::var_os("PATH").unwrap_or_default()));
    let found = folders.into_iter().map(|folder| folder.join(name)).find(|path| path.exists());
    found.unwrap_or_else(|| panic!("this needs {name}. On Debian: apt-get install postgresql"))
}

fn as_owner(folder: &Path, program: &Path) -> Command {
    let (mut command, owner) = (Command::new(program), folder.metadata().unwrap());
    command
        .env_clear()
        .env("PATH", "/usr/bin:/bin")
        .env("LC_ALL", "C")
        .current_dir(folder)
        .uid(owner.uid())
        .gid(owner.gid());
    command
}
