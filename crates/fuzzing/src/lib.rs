//! Generators for the `fuzz` modules. Noise is refused at its first byte, so these start from sound input and spoil it.

use proptest::{
    collection::vec,
    prelude::*,
    sample::{Index, select},
    test_runner::{Config, RngSeed},
};
use serde_json::{Value, json};

/// For the ordinary suite. `cargo xtask fuzz` overrides the seed and the number of cases through proptest's variables.
pub fn config() -> Config {
    Config {
        cases: 128,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 4_000,
        ..Config::default()
    }
}

/// Up to `most` of these, joined.
pub fn joined(parts: &'static [&'static str], most: usize) -> impl Strategy<Value = String> + Clone {
    vec(select(parts), 0..=most).prop_map(|parts| parts.concat())
}

/// Short text of the characters that parsers trip on, and now and then a long run of it.
pub fn text() -> impl Strategy<Value = String> + Clone {
    const PARTS: &[&str] = &[
        "a",
        "Z",
        "0",
        " ",
        "\t",
        "\n",
        "\r",
        "\0",
        "\u{1b}[31m",
        "\u{1b}",
        "\u{85}",
        "\u{202e}",
        "\u{feff}",
        "é",
        "ß",
        "İ",
        "語",
        "😀",
        "\"",
        "'",
        "\\",
        "/",
        "..",
        ":",
        "-",
        "%",
        "{",
        "]",
        "<",
        "#",
        "http://",
    ];
    let times = prop_oneof![12 => Just(1), 1 => 30..700_usize];
    (joined(PARTS, 6), times).prop_map(|(text, times)| text.repeat(times))
}

/// A small value of any shape.
pub fn value() -> impl Strategy<Value = Value> + Clone {
    let edges = json!([
        null,
        true,
        false,
        0,
        -1,
        1,
        0.5,
        429,
        u32::MAX,
        1_u64 << 32,
        i64::MIN,
        i64::MAX,
        u64::MAX,
        1e308,
        -1e308,
        "",
        [],
        {}
    ]);
    let leaf =
        prop_oneof![select(edges.as_array().cloned().unwrap_or_default()), text().prop_map(Value::from)];
    leaf.prop_recursive(2, 6, 3, |inner| {
        prop_oneof![
            vec(inner.clone(), 0..3).prop_map(Value::from),
            vec((text(), inner), 0..3).prop_map(Value::from_iter),
        ]
    })
}

/// The JSON pointer of every part of a value but the whole.
pub fn pointers(value: &Value) -> Vec<String> {
    let parts: Vec<(String, &Value)> = match value {
        Value::Array(values) => values.iter().enumerate().map(|(at, part)| (at.to_string(), part)).collect(),
        Value::Object(fields) => {
            fields.iter().map(|(name, part)| (name.replace('~', "~0").replace('/', "~1"), part)).collect()
        }
        _ => Vec::new(),
    };
    let below = |(step, part): (String, &Value)| {
        [String::new()].into_iter().chain(pointers(part)).map(move |rest| format!("/{step}{rest}"))
    };
    parts.into_iter().flat_map(below).collect()
}

#[derive(Debug, Clone)]
enum Alteration {
    Replace(Value),
    Remove,
    /// Puts another part of the sample in its place, which brings names that the parser knows.
    Graft(Index),
    Repeat(usize),
}

/// One of the samples, with up to four of its parts replaced, removed, moved or repeated.
pub fn altered(samples: Vec<Value>) -> impl Strategy<Value = Value> + Clone {
    let alteration = prop_oneof![
        4 => value().prop_map(Alteration::Replace),
        2 => Just(Alteration::Remove),
        1 => any::<Index>().prop_map(Alteration::Graft),
        1 => (2..40_usize).prop_map(Alteration::Repeat),
    ];
    (select(samples), vec((any::<Index>(), alteration), 0..=4)).prop_map(|(mut sample, alterations)| {
        for (place, alteration) in alterations {
            alter(&mut sample, place, alteration);
        }
        sample
    })
}

fn alter(sample: &mut Value, place: Index, alteration: Alteration) -> Option<()> {
    let all = Some(pointers(sample)).filter(|all| !all.is_empty())?;
    let pointer = place.get(&all);
    let (parent, step) = pointer.rsplit_once('/')?;
    let part = sample.pointer(pointer)?.clone();
    match alteration {
        Alteration::Replace(value) => *sample.pointer_mut(pointer)? = value,
        Alteration::Graft(other) => {
            *sample.pointer_mut(pointer)? = sample.pointer(other.get::<String>(&all))?.clone()
        }
        Alteration::Remove => match sample.pointer_mut(parent)? {
            Value::Array(values) => drop(values.remove(step.parse().ok()?)),
            other => drop(other.as_object_mut()?.shift_remove(step)),
        },
        Alteration::Repeat(times) => match (part, sample.pointer_mut(parent)?) {
            (part, Value::Array(values)) => values.extend(std::iter::repeat_n(part, times)),
            (Value::String(text), other) => *other.get_mut(step)? = text.repeat(times).into(),
            (part, other) => *other.get_mut(step)? = vec![part; times].into(),
        },
    }
    Some(())
}

/// The bytes, with up to three stretches cut out, doubled or overwritten.
pub fn damaged(
    sound: impl Strategy<Value = impl Into<Vec<u8>> + std::fmt::Debug>,
) -> impl Strategy<Value = Vec<u8>> {
    let byte = prop_oneof![select(&b"\n\r\"\\{}[],:=#-0 9\0\xff"[..]), any::<u8>()];
    let length = prop_oneof![6 => 0..3_usize, 2 => 3..40_usize, 1 => Just(usize::MAX)];
    (sound, vec((any::<Index>(), length, 0..3_usize, vec(byte, 0..3)), 1..=3)).prop_map(|(sound, wounds)| {
        let mut bytes: Vec<u8> = sound.into();
        for (place, length, copies, filling) in wounds {
            let start = place.index(bytes.len() + 1);
            let stretch = start..start.saturating_add(length).min(bytes.len());
            let replacement = [bytes[stretch.clone()].repeat(copies), filling].concat();
            bytes.splice(stretch, replacement);
        }
        bytes
    })
}

/// Where a stream is cut into [`pieces`].
pub fn cuts() -> impl Strategy<Value = Vec<Index>> {
    vec(any::<Index>(), 0..12)
}

/// Some may be empty.
pub fn pieces<'a, T>(whole: &'a [T], cuts: &[Index]) -> Vec<&'a [T]> {
    let mut ends: Vec<usize> =
        cuts.iter().map(|cut| cut.index(whole.len() + 1)).chain([0, whole.len()]).collect();
    ends.sort_unstable();
    ends.windows(2).map(|pair| &whole[pair[0]..pair[1]]).collect()
}
