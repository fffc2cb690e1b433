use proptest::{collection::vec, prelude::*, sample::select, test_runner::RngSeed};

use crate::*;

fn edit(saved: &[u8], old: &str, new: &str, replace_all: bool) -> Result<Vec<u8>, &'static str> {
    let device = Device::new();
    device.put("file", saved);
    let arguments =
        json!({ "path": "file", "old_string": old, "new_string": new, "replace_all": replace_all });
    let outcome = device.call::<EditFile>(arguments);
    let after = fs::read(device.path("file")).unwrap();
    assert!(outcome.is_ok() || after == saved);
    outcome.map(|_| after).map_err(|error| error.code)
}

#[test]
fn mixed_line_ends_and_stray_bytes_stay() {
    let saved = b"caf\xe9\na\r\nb\rc\nd\r\n\xff";
    assert_eq!(edit(saved, "a\nb\nc\nd", "a\nB\nc\nd", false).unwrap(), b"caf\xe9\na\r\nB\rc\nd\r\n\xff");
    assert_eq!(edit(saved, "a\nb\nc", "a\nx\nb\nc", false).unwrap(), b"caf\xe9\na\r\nx\rb\rc\nd\r\n\xff");
    assert_eq!(edit(b"a\r\nb", "a\r\nb", "a\r\nb\nc", false).unwrap(), b"a\r\nb\r\nc");
}

#[test]
fn an_unclear_edit_is_refused() {
    assert_eq!(edit(b"a a", "a", "b", false), Err("EAMBIGUOUS"));
    assert_eq!(edit(b"aaa", "aa", "b", false), Err("EAMBIGUOUS"));
    assert_eq!(edit(b"a", "b", "c", true), Err("ENOMATCH"));
    assert_eq!(edit(b"a", "", "c", true), Err("EINVAL"));
    assert_eq!(edit(b"a", "a", "a", true), Err("EINVAL"));
    // The bytes of "a" lie across these two characters.
    assert_eq!(edit(&encodings("\u{6100}\u{100}")[2], "a", "b", false), Err("ENOMATCH"));
}

#[test]
fn edits_at_the_same_time_lose_nothing() {
    let device = &Device::new();
    let words = |word| (0..12).map(|number| format!("<{word} {number}>")).collect::<Vec<_>>();
    device.put("file", words("old").concat());
    std::thread::scope(|scope| {
        for (old, new) in words("old").into_iter().zip(words("new")) {
            scope.spawn(move || {
                device.ok::<EditFile>(json!({ "path": "file", "old_string": old, "new_string": new }))
            });
        }
    });
    assert_eq!(device.text("file"), words("new").concat());
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(9), cases: 128, ..ProptestConfig::default() })]

    #[test]
    fn an_edit_does_to_any_saved_form_what_it_does_to_plain_text(
        parts in vec("[ab\n\u{a0d}😀]{0,6}", 1..4),
        old in "[ab\n😀]{1,4}",
        new in "[abé\n]{0,5}",
        line_end in select(vec!["\n", "\r\n", "\r"]),
        encoding in 0..4usize,
    ) {
        prop_assume!(old != new);
        let text = format!("\n{old}{}", parts.join(&old));
        let save = |text: &str| encodings(&text.replace('\n', line_end))[encoding].clone();
        prop_assert_eq!(edit(&save(&text), &old, &new, true), Ok(save(&text.replace(&old, &new))));
    }
}
