//! Random steps through every door, each compared with what a simple model of the queue says.
//!
//! `LOOPBACK_MODEL_SEED` and `LOOPBACK_MODEL_STEPS` choose another run.

mod corners;
mod expectation;
mod item;
mod product;
mod queue;
mod reading;
mod steps;

use std::{collections::BTreeMap, thread};

use self::{
    product::Product,
    queue::Queue,
    steps::{Action, Dice, Door, Step},
};
use crate::support::*;

const STEPS_BETWEEN_AUDITS: usize = 250;

#[test]
fn every_door_does_what_the_model_does() {
    // A step takes over twice as long on PostgreSQL.
    let usual = if std::env::var_os("LOOPBACK_TEST_ENGINE").is_some() { 250 } else { 500 };
    let (seed, length) = (setting("LOOPBACK_MODEL_SEED", 1), setting("LOOPBACK_MODEL_STEPS", usual));
    let mut history = History { seed, steps: Vec::new() };
    let (mut dice, mut queue, mut product) = (Dice::new(seed as u64), Queue::default(), Product::start());
    let mut tally = BTreeMap::<_, (u32, u32)>::new();
    for number in 1..=length {
        let (step, before) = (dice.step(&queue), queue.items.clone());
        history.steps.push(step.clone());
        let (done, refused) = tally.entry(step.action.verb()).or_default();
        *if compare(&mut queue, &mut product, &step) { done } else { refused } += 1;

        let is_audit = number % STEPS_BETWEEN_AUDITS == 0 || number == length;
        let target = step.action.item();
        for item in 0..queue.items.len() {
            if is_audit || before.get(item) != queue.items.get(item) || target == Some(item) {
                let read = Step { door: Door::Http, name: "human", action: Action::Get { item } };
                compare(&mut queue, &mut product, &read);
            }
        }
    }
    println!("seed {seed}: {length} steps, {} items; (done, refused): {tally:?}", queue.items.len());
}

/// Takes the step on both sides, and gives whether it was done rather than refused.
fn compare(queue: &mut Queue, product: &mut Product, step: &Step) -> bool {
    let expected = queue.take(step);
    let actual = product.take(step, queue.items.len());
    if let Some(difference) = expectation::difference(&expected, &actual) {
        panic!("{step:?}\n{difference}\nThe whole answer: {actual:?}");
    }
    expected.is_ok()
}

/// Tells how a run came to fail, wherever it panicked.
struct History {
    seed: usize,
    steps: Vec<Step>,
}

impl Drop for History {
    fn drop(&mut self) {
        if thread::panicking() {
            for (number, Step { door, name, action }) in (1..).zip(&self.steps) {
                eprintln!("{number:>5}  {name} by {door:?}: {}", serde_json::to_string(action).unwrap());
            }
            eprintln!(
                "To repeat: LOOPBACK_MODEL_SEED={} LOOPBACK_MODEL_STEPS={}",
                self.seed,
                self.steps.len()
            );
        }
    }
}
