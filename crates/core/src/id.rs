//! Ids: a prefix, base-36 milliseconds and 48 random bits.

use std::sync::Mutex;

use chrono::Utc;

use crate::{sync::lock, time::Timestamp};

/// The millisecond and the random part of this process's latest id.
static LATEST: Mutex<(i64, u64)> = Mutex::new((0, 0));

/// A new id, and the instant in it.
///
/// Within one millisecond the random part grows by a random step. A process therefore never repeats an
/// id, and its ids sort in the order in which they were made, which keeps "newest first" exact.
pub fn generate(prefix: &str) -> (String, Timestamp) {
    let (millis, random) = {
        let mut latest = lock(&LATEST);
        let millis = Utc::now().timestamp_millis();
        let random = if millis == latest.0 {
            latest.1 + rand::random_range(1..1 << 30)
        } else {
            rand::random_range(0..1 << 47)
        };
        *latest = (millis, random);
        *latest
    };
    (format!("{prefix}_{}_{random:012x}", base36(millis.unsigned_abs())), Timestamp::from_millis(millis))
}

/// Whether the text could be an id, which also makes it safe as a file name.
pub fn is_well_formed(id: &str) -> bool {
    (1..=100).contains(&id.len())
        && id.bytes().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-'))
}

fn base36(number: u64) -> String {
    let mut digits: Vec<char> =
        std::iter::successors(Some(number), |rest| (*rest >= 36).then_some(rest / 36))
            .filter_map(|rest| char::from_digit((rest % 36) as u32, 36))
            .collect();
    digits.reverse();
    digits.into_iter().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_burst_of_ids_is_strictly_increasing() {
        let ids: Vec<String> = (0..200_000).map(|_| generate("fb").0).collect();
        assert!(ids.is_sorted_by(|earlier, later| earlier < later));
    }

    #[test]
    fn an_id_holds_its_instant() {
        let (id, created_at) = generate("fb");
        let parts: Vec<&str> = id.split('_').collect();
        assert_eq!(Timestamp::from_millis(i64::from_str_radix(parts[1], 36).unwrap()), created_at);
        assert_eq!((parts[0], parts[2].len()), ("fb", 12));
    }
}
