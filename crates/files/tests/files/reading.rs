use base64::prelude::*;
use proptest::{collection::vec, prelude::*, sample::select, test_runner::RngSeed};

use crate::*;

#[test]
fn ranges_and_tails_say_where_they_are() {
    let device = Device::new();
    device.put("log", b"one\r\ntw\xf6\rthree\nfour");
    let range = device.ok::<ReadFile>(json!({ "path": "log", "offset": 2, "limit": 2 }));
    assert_eq!((range.content.as_str(), range.next_offset), ("tw\u{fffd}\rthree\n", Some(4)));
    let tail = device.ok::<ReadFile>(json!({ "path": "log", "tail": 2 }));
    assert_eq!((tail.content.as_str(), tail.first_line, tail.note), ("three\nfour", Some(3), None));
    let past = device.ok::<ReadFile>(json!({ "path": "log", "offset": 9 }));
    assert!(past.content.is_empty() && past.note.unwrap().contains("ends before"));
    assert_eq!(device.code::<ReadFile>(json!({ "path": "log", "offset": 1, "tail": 1 })), "EINVAL");
}

#[test]
fn a_line_is_found_far_into_a_file() {
    let device = Device::new();
    // With lines of three units, some CRLF lies across the edge of a chunk.
    for saved in encodings(&("x\r\n".repeat(300_000) + "last")) {
        device.put("log", saved);
        assert_eq!(device.ok::<ReadFile>(json!({ "path": "log", "offset": 300_001 })).content, "last");
        assert_eq!(device.ok::<Grep>(json!({ "pattern": "^last$" })).matches[0].line, 300_001);
    }
}

#[test]
fn binary_goes_both_ways_as_base64() {
    let device = Device::new();
    let bytes: Vec<u8> = (0..=255).cycle().take(40_000).collect();
    device.ok::<WriteFile>(
        json!({ "path": "blob", "content": BASE64_STANDARD.encode(&bytes), "encoding": "base64" }),
    );
    assert_eq!(device.code::<ReadFile>(json!({ "path": "blob" })), "EINVAL");
    assert!(device.ok::<ReadFile>(json!({ "path": "blob", "encoding": "text" })).content.starts_with('\0'));
    let (mut read, mut next) = (vec![], Some(0));
    while let Some(offset) = next {
        let page = device.ok::<ReadFile>(json!({ "path": "blob", "encoding": "base64", "offset": offset }));
        read.extend(BASE64_STANDARD.decode(page.content).unwrap());
        next = page.next_offset;
    }
    assert_eq!(read, bytes);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(9), cases: 32, ..ProptestConfig::default() })]

    #[test]
    fn pages_add_up_to_the_text_and_a_tail_is_its_end(
        runs in vec(("[a\"\u{1}é\u{a0d}😀]{1,3}", select(vec![1, 40, 9000]), select(vec!["\n", "\r\n", "\r", ""])), 0..7),
        encoding in 0..4usize,
        tail in 1..4u64,
    ) {
        let text: String = runs.iter().map(|(run, count, end)| run.repeat(*count) + end).collect();
        let device = Device::new();
        device.put("file", &encodings(&text)[encoding]);
        let (mut read, mut next) = (String::new(), Some(0));
        while let Some(start) = next {
            let page = device.ok::<ReadFile>(json!({ "path": "file", "byte_offset": start }));
            read += &page.content;
            next = page.next_byte_offset;
        }
        prop_assert!(read == text);

        let end = device.ok::<ReadFile>(json!({ "path": "file", "tail": tail }));
        let count = |text: &str| text.replace("\r\n", "\n").replace('\r', "\n").lines().count() as u64;
        prop_assert!(text.ends_with(&end.content) && end.content.is_empty() == text.is_empty());
        prop_assert!(end.note.is_some() || count(&end.content) == tail.min(count(&text)));
    }
}
