mod samples;

use std::io::Write;

use loopback_core::{event::Event, exception::Exception, input, report::Report, text::one_line};
use loopback_fuzzing::{altered, config, damaged, pointers, text};
use proptest::{
    collection::vec,
    prelude::*,
    sample::{Index, select},
};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};
use serde_json::{Value, json};

use crate::{Error, envelope, unpack, webhook};

/// The excerpts' rooms add up to far less, and a character takes up to six bytes in JSON.
const MOST_EXTRA_BYTES: usize = 64 * 1024;

#[derive(Debug, Clone)]
struct Item {
    header: Value,
    payload: Vec<u8>,
    has_length: bool,
}

impl Item {
    fn of(kind: &str, sent: &Value) -> Self {
        Self { header: json!({ "type": kind }), payload: sent.to_string().into(), has_length: false }
    }
}

/// Events stay as they were sent, and a payload may look like further items.
fn item() -> impl Strategy<Value = Item> {
    let event =
        (select(&["event", "feedback", "user_report"][..]), select(samples::feedback()), any::<bool>())
            .prop_map(|(kind, sent, has_length)| Item { has_length, ..Item::of(kind, &sent) });
    let payload = damaged(select(&["log", "\n{\"type\":\"event\"}\n{}\n", "\r\n"][..]));
    let mime = prop_oneof![Just("image/png; a=b".to_owned()), text()];
    let other = (select(&["attachment", "attachment", "session"][..]), text(), mime, payload).prop_map(
        |(kind, name, mime, payload)| Item {
            header: json!({ "type": kind, "filename": name, "content_type": mime }),
            payload,
            has_length: true,
        },
    );
    prop_oneof![event, other]
}

fn write(items: &[Item], line_end: &str) -> Vec<u8> {
    let mut bytes =
        format!("{}{line_end}", json!({ "event_id": "a", "sent_at": "2026-01-02T03:04:06Z" })).into_bytes();
    for Item { header, payload, has_length } in items {
        let mut header = header.clone();
        header["length"] = has_length.then_some(payload.len()).into();
        bytes.extend([format!("{header}{line_end}").as_bytes(), payload, line_end.as_bytes()].concat());
    }
    bytes
}

fn files_of(items: &[Item]) -> Vec<&[u8]> {
    let files = items.iter().filter(|item| item.header["type"] == "attachment" && !item.payload.is_empty());
    files.map(|item| &item.payload[..]).collect()
}

fn read_as(kind: &str, sent: &Value) -> Event {
    envelope::read("shop", &write(&[Item::of(kind, sent)], "\n")).unwrap().events.remove(0)
}

fn read_alert(sent: &Value) -> Event {
    webhook::read_sentry("shop", json!({ "data": { "event": sent } }).to_string().as_bytes())
        .unwrap()
        .unwrap()
}

/// What the store and an archive rely on.
fn assert_storable(event: &Event) {
    assert_eq!(input::read::<Report>(json!(event.report)).map(drop), Ok(()));
    assert_eq!(one_line(&event.report.title), event.report.title);
    assert!(json!(event.report.extra).to_string().len() < MOST_EXTRA_BYTES);
    let Some(exception) = &event.exception else { return };
    assert_eq!(&serde_json::from_value::<Exception>(json!(exception)).unwrap(), exception);
    assert!((1..=3).contains(&exception.chain.len()) && exception.breadcrumbs.len() <= 30);
    for thrown in &exception.chain {
        assert!(thrown.message.chars().count() <= 2_000 && thrown.frames.len() <= 12);
        assert!(thrown.frames.iter().all(|frame| frame.source.len() <= 7));
    }
}

fn packed(encoding: &str, plain: &[u8]) -> Vec<u8> {
    let mut packed = Vec::new();
    match encoding {
        "gzip" => flate2::write::GzEncoder::new(&mut packed, Default::default()).write_all(plain).unwrap(),
        "deflate" => {
            flate2::write::ZlibEncoder::new(&mut packed, Default::default()).write_all(plain).unwrap()
        }
        "zstd" => packed = compress_to_vec(plain, CompressionLevel::Fastest),
        // There is no encoder here. This is a hundred times the letter a.
        _ => packed = hex::decode("1b6300f825c202b140a003").unwrap(),
    }
    packed
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn an_envelope_gives_back_its_items(items in vec(item(), 0..6), line_end in select(&["\n", "\r\n"][..])) {
        let read = envelope::read("shop", &write(&items, line_end)).unwrap();
        prop_assert_eq!(Vec::from_iter(read.files.iter().map(|file| &file.bytes[..])), files_of(&items));
        prop_assert_eq!(read.events.len(), items.iter().filter(|item| item.header.get("filename").is_none()).count());
        for file in read.files {
            prop_assert!((1..=200).contains(&file.name.chars().count()) && !file.name.contains(['/', '\\']));
            prop_assert_eq!(one_line(&file.name), file.name);
            prop_assert!(file.mime.len() <= 200 && file.mime.bytes().all(|byte| byte.is_ascii_graphic()));
        }
    }

    #[test]
    fn a_cut_envelope_never_gives_part_of_a_file(items in vec(item(), 1..4), cut in any::<Index>()) {
        let whole = write(&items, "\n");
        if let Ok(read) = envelope::read("shop", &whole[..cut.index(whole.len())]) {
            prop_assert!(files_of(&items).starts_with(&Vec::from_iter(read.files.iter().map(|file| &file.bytes[..]))));
        }
    }

    #[test]
    fn a_damaged_envelope_is_refused_or_can_be_stored(
        bytes in damaged((select(samples::errors()), item()).prop_map(|(sent, item)| write(&[Item::of("event", &sent), item], "\n")))
    ) {
        match envelope::read("shop", &bytes) {
            Ok(read) => read.events.iter().for_each(assert_storable),
            Err(refusal) => prop_assert!(refusal.to_string().len() < 300),
        }
    }

    #[test]
    fn an_altered_error_can_be_stored_and_is_known_again(sent in altered(samples::errors())) {
        let [first, again] = [(); 2].map(|()| read_as("event", &sent));
        assert_storable(&first);
        assert_storable(&read_alert(&sent));
        prop_assert_eq!((first.key, first.report), (again.key, again.report));
    }

    #[test]
    fn altered_feedback_can_be_stored(sent in altered(samples::feedback()), kind in select(&["feedback", "user_report"][..])) {
        assert_storable(&read_as(kind, &sent));
    }

    #[test]
    fn an_altered_posthog_event_is_refused_for_its_name_or_can_be_stored(notice in altered(samples::posthog())) {
        match webhook::read_posthog("shop", notice.to_string().as_bytes()) {
            Ok(event) => assert_storable(&event),
            Err(refusal) => prop_assert!(refusal.to_string().contains("no event.event")),
        }
    }

    /// The filler moves the secret across each limit at which a text is cut.
    #[test]
    fn a_secret_in_any_part_of_an_error_is_gone(
        mut sent in select(samples::errors()),
        place in any::<Index>(),
        filler in prop_oneof![0..320_usize, 1_960..2_010_usize],
        leak in select(&["?token=§", "Bearer §§§§", "pg://app:§§§@db", "password: \u{1b}[1m'§'"][..]),
        shape in 0..4,
    ) {
        let leak = format!("{} {}", "x".repeat(filler), leak.replace('§', "Zq9Xw"));
        let pointer = place.get(&pointers(&sent)).clone();
        *sent.pointer_mut(&pointer).unwrap() = match shape {
            0 => json!({ "api_key": "Zq9Xw", "note": leak }),
            1 => json!([["Authorization", "Zq9Xw"], ["note", leak]]),
            _ => leak.into(),
        };
        let kept = format!("{:?}", read_as("event", &sent));
        prop_assert!(!kept.to_lowercase().contains("zq9"), "{pointer}: {kept}");
    }

    #[test]
    fn a_body_unpacks_whole_or_is_too_large(
        plain in text(), encoding in select(&["gzip", "deflate", "zstd"][..]), limit in 0..40_usize
    ) {
        match unpack(encoding, packed(encoding, plain.as_bytes()), limit) {
            Ok(unpacked) => prop_assert!(unpacked == plain.as_bytes() && plain.len() <= limit),
            Err(refusal) => prop_assert!(matches!(refusal, Error::TooLarge(_)) && plain.len() > limit),
        }
    }

    #[test]
    fn a_damaged_body_never_unpacks_past_its_limit(
        (encoding, bytes) in (select(&["gzip", "deflate", "zstd", "br"][..]), select(samples::feedback()))
            .prop_flat_map(|(encoding, sent)| (Just(encoding), damaged(Just(packed(encoding, sent.to_string().as_bytes())))))
    ) {
        prop_assert!(unpack(encoding, bytes, 200).map_or(true, |unpacked| unpacked.len() <= 200));
    }
}
