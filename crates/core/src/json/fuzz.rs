use loopback_fuzzing::{config, damaged, value};
use proptest::{collection::vec, prelude::*, sample::select};
use serde_json::json;

use super::*;

/// A string in JSON's escapes, and what a lossy decoder makes of them.
fn string() -> impl Strategy<Value = (String, String)> {
    let escaped = prop_oneof![0xD7FF_u16..0xE001, 0_u16..128].prop_flat_map(|unit| {
        select(vec![(format!("\\u{unit:04x}"), vec![unit]), (format!("\\u{unit:04X}"), vec![unit])])
    });
    let literal = select(&["\\", "\"", "u", "d83d", "0000", "[", "{", "]", "}", "\n", "é", "😀"][..])
        .prop_map(|text| {
            let quoted = json!(text).to_string();
            (quoted[1..quoted.len() - 1].to_owned(), text.encode_utf16().collect())
        });
    vec(prop_oneof![escaped, literal], 0..8).prop_map(|parts| {
        let (written, units): (String, Vec<Vec<u16>>) = parts.into_iter().unzip();
        (format!("\"{written}\""), String::from_utf16_lossy(&units.concat()).replace('\0', "\u{fffd}"))
    })
}

/// A document as it is written, and as it must be read.
fn document() -> impl Strategy<Value = (String, Value)> {
    string().prop_map(|(written, read)| (written, read.into())).prop_recursive(3, 8, 3, |inner| {
        prop_oneof![
            vec(inner.clone(), 0..3).prop_map(|parts| {
                let (written, read): (Vec<String>, Vec<Value>) = parts.into_iter().unzip();
                (format!("[{}]", written.join(",\n")), read.into())
            }),
            (string(), inner).prop_map(|(name, value)| {
                (format!("{{{}: {}}}", name.0, value.0), json!({ name.1: value.1 }))
            }),
        ]
    })
}

fn nested(levels: &[bool], inner: &str) -> String {
    let wrap =
        |inner, is_list: &bool| if *is_list { format!("[{inner}]") } else { format!("{{\"a\":{inner}}}") };
    levels.iter().fold(inner.to_owned(), wrap)
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn escapes_read_as_a_lossy_decoder_reads_them_in_each_encoding((written, read) in document()) {
        let marked = format!("\u{feff}{written}");
        let wide = |order: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(order).collect::<Vec<u8>>();
        for bytes in [written.into(), marked.clone().into(), wide(u16::to_le_bytes), wide(u16::to_be_bytes)] {
            prop_assert_eq!(&parse(&bytes).unwrap(), &read);
        }
    }

    #[test]
    fn what_needs_no_repair_gets_none(value in value()) {
        let written = value.to_string().replace("\\u0000", "");
        prop_assert_eq!(&*repair(written.as_bytes()), written.as_bytes());
    }

    #[test]
    fn a_deep_value_stays_too_deep_and_spares_its_neighbours(
        levels in vec(any::<bool>(), 90..200), (inner, _) in document(), (beside, read) in document()
    ) {
        let written = format!("[{beside},{},{beside}]", nested(&levels, &inner));
        let parsed = parse(written.as_bytes()).unwrap();
        prop_assert_eq!([&parsed[0], &parsed[2]], [&read, &read]);
        prop_assert!((levels.len().min(MAX_DEPTH + 1)..BLANKED_DEPTH).contains(&depth(&parsed[1])));
    }

    #[test]
    fn a_repair_of_any_bytes_keeps_positions_and_is_complete(
        bytes in damaged((document(), select(&[0, 0, 118, 125][..])).prop_map(|((inner, _), levels)| nested(&vec![true; levels], &inner)))
    ) {
        let repaired = repair(&bytes);
        prop_assert_eq!(repaired.len(), bytes.len());
        prop_assert_eq!(&repair(&repaired), &repaired);
        if let Ok(parsed) = parse(&bytes) {
            prop_assert!(depth(&parsed) < BLANKED_DEPTH);
            prop_assert_eq!(parse(parsed.to_string().as_bytes()).unwrap(), parsed);
        }
    }
}
