use loopback_fuzzing::{config, cuts, pieces, value};
use proptest::{collection::vec, option, prelude::*};

use super::*;

/// A message that may come between the parts of a text, and its frame.
fn interruption(tag: u8, bytes: Vec<u8>) -> (Message, Frame) {
    match tag {
        HEARTBEAT => (heartbeat(), Frame::Heartbeat),
        CANCEL => (cancel(), Frame::Cancel),
        _ => (data(Chunk([&[DATA], &bytes[..]].concat())), Frame::Data(bytes.into())),
    }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn texts_arrive_whole_however_they_are_cut_and_interrupted(
        texts in vec((value(), cuts()), 1..3),
        between in vec(option::of((0..=CANCEL, vec(any::<u8>(), 0..4))), 1..5),
    ) {
        let (mut held, mut between) = (Vec::new(), between.into_iter().cycle());
        for (value, cuts) in texts {
            let text = value.to_string().into_bytes();
            let parts = pieces(&text, &cuts);
            for (number, part) in (1..).zip(&parts) {
                if let Some((tag, bytes)) = between.next().flatten() {
                    let (message, frame) = interruption(tag, bytes);
                    prop_assert_eq!(unpack(&mut held, &message.into_data()).unwrap(), frame);
                }
                let (tag, frame) =
                    if number == parts.len() { (JSON_END, Frame::Json(text.clone())) } else { (JSON_PART, Frame::Heartbeat) };
                prop_assert_eq!(unpack(&mut held, &[&[tag], *part].concat().into()).unwrap(), frame);
            }
        }
    }

    #[test]
    fn no_messages_make_a_peer_hold_more_than_the_limit(room in 0..24_usize, messages in vec(vec(0..=CANCEL + 1, 0..12), 1..8)) {
        let mut held = vec![0; MAX_JSON_BYTES - room];
        for message in messages {
            let is_sound = match message.split_first() {
                Some((&(JSON_PART | JSON_END), part)) => part.len() <= MAX_JSON_BYTES - held.len(),
                other => other.is_some_and(|(tag, _)| *tag <= CANCEL),
            };
            let frame = unpack(&mut held, &message.into());
            prop_assert_eq!(frame.is_ok(), is_sound);
            let given = if let Ok(Frame::Json(text)) = frame { text.len() } else { 0 };
            prop_assert!(held.len() + given <= MAX_JSON_BYTES);
        }
    }
}
