//! A large download, against a plain TCP copy; and peers that stop reading.

use std::{
    fs::{self, File},
    io::{Read, Write},
    net::{TcpListener, TcpStream},
    path::PathBuf,
    thread::sleep,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use serde_json::json;
use sha2::{Digest, Sha256};

use super::Site;
use crate::{median, process::Process, stdio::StdioServer};

const MEGABYTES: usize = 1000;
const REPEATS: usize = 5;
const BETWEEN_CALLS: Duration = Duration::from_millis(20);

pub fn measure(site: &Site) -> Result<()> {
    let (source, copy) = (large_file(site)?, site.home.path().join("copy"));
    let (mut bridge, mut plain, mut relayed, mut others) =
        (site.bridge()?, Vec::new(), Vec::new(), Vec::new());
    for _ in 0..REPEATS {
        let sender = Process::helper(&["send", &source.to_string_lossy()])?;
        let (address, started) = (sender.says("listening on ")?, Instant::now());
        let hash = copy_and_hash(TcpStream::connect(address)?, File::create(&copy)?)?;
        plain.push(started.elapsed());
        ensure!(sender.says("hash ")? == hash);
        fs::remove_file(&copy)?;

        let (started, download) =
            (Instant::now(), bridge.begin("remote_download", json!({ "path": "large" }))?);
        let saved = loop {
            sleep(BETWEEN_CALLS);
            let asked = Instant::now();
            bridge.begin("remote_stat", json!({ "path": "small" }))?;
            match bridge.answer()? {
                (id, saved) if id == download => break saved,
                _ => others.push(asked.elapsed()),
            }
        };
        relayed.push(started.elapsed());
        bridge.answer()?;
        ensure!(saved["sha256"] == hash);
        fs::remove_file(saved["path"].as_str().context("no path")?)?;
    }
    let [plain, relayed] = [plain, relayed].map(|times| MEGABYTES as f64 / median(times).as_secs_f64());
    println!(
        "1 GB: {plain:.0} MB/s by plain TCP, {relayed:.0} MB/s through the relay, {:.2} of it",
        relayed / plain
    );
    let (count, slowest) = (others.len(), others.iter().max().copied().unwrap_or_default());
    println!("{count} calls meanwhile: median {:.1?}, slowest {slowest:.1?}", median(others));
    print_peaks("After the downloads", site, &bridge)
}

pub fn measure_slow_peers(site: &Site) -> Result<()> {
    large_file(site)?;
    let mut bridge = site.bridge()?;
    bridge.begin("remote_download", json!({ "path": "large" }))?;
    sleep(Duration::from_millis(200));
    bridge.process.signal("STOP")?;
    for seconds in [1, 9] {
        sleep(Duration::from_secs(seconds));
        print_peaks(&format!("{seconds} s further into a download that nobody reads"), site, &bridge)?;
    }
    bridge.process.signal("CONT")?;
    ensure!(bridge.answer()?.1["size"] == MEGABYTES * 1_000_000);

    site.device.signal("STOP")?;
    bridge.begin("remote_write_file", json!({ "path": "written", "content": "x".repeat(4_000_000) }))?;
    sleep(Duration::from_secs(3));
    print_peaks("3 s into a 4 MB write that nobody reads", site, &bridge)?;
    site.device.signal("CONT")?;
    bridge.answer().map(drop)
}

/// The plain copy's sender. It hashes what it sends, as a device does.
pub fn send(path: &str) -> Result<()> {
    let listener = TcpListener::bind("127.0.0.1:0")?;
    eprintln!("listening on {}", listener.local_addr()?);
    let hash = copy_and_hash(File::open(path)?, listener.accept()?.0)?;
    eprintln!("hash {hash}");
    Ok(())
}

fn copy_and_hash(mut from: impl Read, mut to: impl Write) -> Result<String> {
    let (mut buffer, mut hash) = (vec![0; 128 * 1024], Sha256::new());
    while let count @ 1.. = from.read(&mut buffer)? {
        hash.update(&buffer[..count]);
        to.write_all(&buffer[..count])?;
    }
    Ok(hex::encode(hash.finalize()))
}

fn large_file(site: &Site) -> Result<PathBuf> {
    let (path, mut megabyte) = (site.home.path().join("root/large"), vec![0_u8; 1_000_000]);
    let mut file = File::create(&path)?;
    for _ in 0..MEGABYTES {
        rand::fill(megabyte.as_mut_slice());
        file.write_all(&megabyte)?;
    }
    file.sync_all()?;
    Ok(path)
}

fn print_peaks(when: &str, site: &Site, bridge: &StdioServer) -> Result<()> {
    let (device, relay) = (site.device.peak_megabytes()?, site.relay.peak_megabytes()?);
    let bridge = bridge.process.peak_megabytes()?;
    println!("{when}, peak memory: device {device:.1} MB, relay {relay:.1} MB, bridge {bridge:.1} MB");
    Ok(())
}
