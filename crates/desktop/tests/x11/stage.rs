//! An X server for one test, and real windows on it.

use std::{
    fs::{self, File},
    io::{BufRead, BufReader},
    path::PathBuf,
    process::{Child, Command, Stdio},
    thread,
    time::{Duration, Instant},
};

use tempfile::TempDir;

const PATIENCE: Duration = Duration::from_secs(60);

/// A 640x480 screen. With no window manager, keys go to the window under the pointer, which starts in the middle.
pub struct Stage {
    /// The value for `DISPLAY`.
    pub name: String,
    /// The server, and then its clients.
    programs: Vec<Child>,
    folder: TempDir,
}

impl Stage {
    pub fn start() -> Self {
        let mut server = Command::new("Xvfb")
            .args("-displayfd 1 -screen 0 640x480x24 -nolisten tcp -noreset".split(' '))
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .expect("this test needs Xvfb");
        let mut number = String::new();
        BufReader::new(server.stdout.take().unwrap()).read_line(&mut number).unwrap();
        assert!(!number.is_empty(), "Xvfb did not start");
        Self { name: format!(":{}", number.trim()), programs: vec![server], folder: TempDir::new().unwrap() }
    }

    /// An orange xterm with its corner at (100, 50), which keeps the bytes that it is sent. Gives its process id.
    pub fn open_terminal(&mut self) -> u32 {
        let mut xterm = self.command("xterm -u8 -bw 0 -bg #ff8000 -geometry 80x24+100+50 -e sh -c");
        xterm.arg(r#"stty raw -echo; exec cat > "$0""#).arg(self.record());
        self.programs.push(xterm.spawn().expect("this test needs xterm"));
        eventually(|| self.record().exists() && self.run("xwininfo -name sh").contains("IsViewable"));
        self.programs.last().unwrap().id()
    }

    /// A window over the whole screen, which keeps a description of each event.
    pub fn open_event_viewer(&mut self) {
        let mut xev = self.command("xev -bw 0 -geometry 640x480+0+0");
        xev.stdout(File::create(self.record()).unwrap());
        self.programs.push(xev.spawn().expect("this test needs xev"));
        eventually(|| self.received().contains("Expose event"));
    }

    /// What the window has kept so far.
    pub fn received(&self) -> String {
        String::from_utf8_lossy(&fs::read(self.record()).unwrap()).into_owned()
    }

    /// What a program prints. The line is split at spaces.
    pub fn run(&self, line: &str) -> String {
        String::from_utf8(self.command(line).output().expect(line).stdout).unwrap()
    }

    fn command(&self, line: &str) -> Command {
        let mut words = line.split(' ');
        let mut command = Command::new(words.next().unwrap());
        command
            .args(words)
            .env("DISPLAY", &self.name)
            .env("LC_ALL", "C.UTF-8")
            .env("HOME", self.folder.path());
        command.env_remove("XMODIFIERS").stderr(Stdio::null());
        command
    }

    fn record(&self) -> PathBuf {
        self.folder.path().join("received")
    }
}

impl Drop for Stage {
    fn drop(&mut self) {
        for client in &mut self.programs[1..] {
            let _ = client.kill();
        }
        // Asked politely, the server removes its socket.
        signal("TERM", self.programs[0].id());
        for program in &mut self.programs {
            let _ = program.wait();
        }
    }
}

pub fn signal(name: &str, process: u32) {
    Command::new("kill").args(["-s", name, &process.to_string()]).status().expect("this test needs kill");
}

#[track_caller]
pub fn eventually(mut is_so: impl FnMut() -> bool) {
    let deadline = Instant::now() + PATIENCE;
    while !is_so() {
        assert!(Instant::now() < deadline, "it never happened");
        thread::sleep(Duration::from_millis(20));
    }
}
