//! Kills and a full disk under mixed writes. `cargo xtask soak` runs this same test with more kills.
//!
//! It reads `/proc`, and mounts a disk of its own.
#![cfg(target_os = "linux")]

mod audit;
mod disk;
mod footprint;
mod ledger;
mod writer;

use std::{
    sync::{
        atomic::{AtomicBool, Ordering},
        mpsc,
    },
    thread,
    time::Duration,
};

use rand::{Rng, SeedableRng, rngs::StdRng};
use rustix::process::{Pid, Signal, kill_process};
use serde_json::json;

use self::{
    disk::Disk,
    footprint::Footprint,
    ledger::{Fate, Ledger},
    writer::{Door, Writer},
};
use crate::support::*;

/// Each has its share of the kills, and then a full disk.
const ROUNDS: usize = 4;
const SURVIVORS_WRITES_PER_KILL: usize = 8;
const REFUSALS_PER_FULL_DISK: usize = 10;

/// Until the log has to grow, writes need no new space. It can hold some thousands.
const MOST_WRITES_TO_FILL: usize = 20_000;

#[test]
fn kills_and_a_full_disk_lose_nothing() {
    let is_full_soak = std::env::var_os("LOOPBACK_SOAK_KILLS").is_some();
    match disk::arrange("soak::kills_and_a_full_disk_lose_nothing") {
        disk::Arrangement::Mounted(disk) => soak(Some(&disk)),
        disk::Arrangement::PassedInside => {}
        disk::Arrangement::OnPostgres => soak(None),
        disk::Arrangement::Impossible(why) => {
            assert!(!is_full_soak, "the soak needs a user and mount namespace: {why}");
            // Past the harness, which would hide it.
            let notice = format!("warning: the soak runs without its full disk: {why}\n");
            std::io::Write::write_all(&mut std::io::stderr(), notice.as_bytes()).unwrap();
            soak(None);
        }
    }
}

fn soak(disk: Option<&Disk>) {
    let kills_per_round = setting("LOOPBACK_SOAK_KILLS", 16).div_ceil(2 * ROUNDS);
    let (scratch, ledger) = (Scratch::new(), Ledger::default());
    let (hub, mut agent) = (scratch.hub(), scratch.agent());
    let survivors = [("hub", hub.process.0.id()), ("stdio server", agent.process.0.id())];
    let mut seeds = StdRng::seed_from_u64(setting("LOOPBACK_SOAK_SEED", 1) as u64);
    let mut on_hub = Writer::new(Door::Hub(&hub.url), &ledger, seeds.random());
    let mut on_stdio = Writer::new(Door::Stdio(&mut agent), &ledger, seeds.random());

    let mut footprints = Vec::new();
    for round in 1..=ROUNDS {
        let lanes: [(Killing, _, u64); 2] =
            [(kill_a_hub, &mut on_stdio, seeds.random()), (kill_a_stdio_server, &mut on_hub, seeds.random())];
        at_once(lanes, |(kill, survivor, seed)| {
            let mut dice = StdRng::seed_from_u64(seed);
            (0..kills_per_round).for_each(|_| kill(&scratch, &ledger, survivor, &mut dice));
        });
        if let Some(disk) = disk {
            fill(disk, &scratch, &ledger, [&mut on_hub, &mut on_stdio]);
        }
        footprints.push(survivors.map(|(_, process)| Footprint::of(process)));
        let [of_hub, of_stdio] = footprints[round - 1];
        println!(
            "after {} kills: the hub has {of_hub}, and the stdio server {of_stdio}",
            round * kills_per_round * 2
        );
    }

    println!("{ledger}");
    audit::run(&scratch, &ledger, &hub, &mut agent);
    // A short run ends before caches have filled, so only a gross leak fails it.
    for (index, (name, _)) in survivors.into_iter().enumerate() {
        footprints[ROUNDS - 1][index].assert_flat_since(footprints[0][index], name);
    }
}

type Killing = fn(&Scratch, &Ledger, &mut Writer, &mut StdRng);

fn kill_a_hub(scratch: &Scratch, ledger: &Ledger, survivor: &mut Writer, dice: &mut StdRng) {
    let hub = scratch.hub();
    // Two, so that some commits hold several writes.
    let writers = [(); 2].map(|()| Writer::new(Door::Hub(&hub.url), ledger, dice.random()));
    kill_amid_writes(Pid::from_child(&hub.process.0), writers.into(), survivor, dice);
}

fn kill_a_stdio_server(scratch: &Scratch, ledger: &Ledger, survivor: &mut Writer, dice: &mut StdRng) {
    let mut agent = scratch.agent();
    let process = Pid::from_child(&agent.process.0);
    kill_amid_writes(
        process,
        vec![Writer::new(Door::Stdio(&mut agent), ledger, dice.random())],
        survivor,
        dice,
    );
}

fn kill_amid_writes(process: Pid, writers: Vec<Writer>, survivor: &mut Writer, dice: &mut StdRng) {
    let (is_killed, (answered, answers)) = (&AtomicBool::new(false), mpsc::channel());
    thread::scope(|scope| {
        scope.spawn(|| (0..SURVIVORS_WRITES_PER_KILL).for_each(|_| survivor.write_soundly()));
        for (mut writer, answered) in writers.into_iter().zip(std::iter::repeat(answered)) {
            scope.spawn(move || {
                while !is_killed.load(Ordering::SeqCst) {
                    match writer.write() {
                        Fate::Unanswered => {
                            assert!(is_killed.load(Ordering::SeqCst), "it died, or hung, by itself")
                        }
                        Fate::Failed(why) => panic!("{why}"),
                        _ => answered.send(()).unwrap(),
                    }
                }
            });
        }
        // Anywhere from its very first write on, and at any point of a write.
        answers.iter().take(dice.random_range(0..8)).for_each(drop);
        thread::sleep(Duration::from_micros(dice.random_range(0..8_000)));
        is_killed.store(true, Ordering::SeqCst);
        kill_process(process, Signal::KILL).unwrap();
    });
}

/// The survivors write until there is no room, go on reading, and write again once there is.
fn fill(disk: &Disk, scratch: &Scratch, ledger: &Ledger, mut survivors: [&mut Writer; 2]) {
    disk.shrink();
    at_once(&mut survivors, |writer| {
        let failures = (0..MOST_WRITES_TO_FILL).filter_map(|_| match writer.write() {
            Fate::Failed(why) => Some(why),
            Fate::Unanswered => panic!("a full disk ended a process"),
            _ => None,
        });
        let failures: Vec<String> = failures.take(REFUSALS_PER_FULL_DISK).collect();
        assert_eq!(failures.len(), REFUSALS_PER_FULL_DISK, "the disk did not fill");
        failures.iter().for_each(|why| assert_has(why, "disk is full, and nothing was changed"));
        writer.read();
    });
    // Agents and hubs start at any time.
    let (total, search) = (scratch.number("SELECT COUNT(*) FROM feedback"), json!({ "q": "soak" }));
    assert_eq!(scratch.agent().call("list_feedback", search)["total"], total);
    assert_eq!(scratch.hub().get("/stats").expect(200)["total"], total);
    ledger.count("full disks");

    disk.grow();
    at_once(survivors, |writer| (0..SURVIVORS_WRITES_PER_KILL).for_each(|_| writer.write_soundly()));
}
