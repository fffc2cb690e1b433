//! Edits JSON, with or without comments, and leaves all else in it as it is.

use std::{cmp::Reverse, ops::Range};

use jsonc_parser::{
    ParseOptions,
    cst::{CstInputValue, CstNode, CstObject, CstObjectProp, CstRootNode},
};
use serde_json::{Value, json};

pub fn get(text: &str, path: &[&str]) -> Result<Option<Value>, String> {
    let root = parse(text)?;
    Ok(find(&root, path)?.and_then(|property| property.value()?.to_serde_value()))
}

pub(super) fn set(text: &str, path: &[&str], value: &Value) -> Result<String, String> {
    let root = parse(text)?;
    find(&root, path)?;
    let mut object = root.object_value_or_set();
    for (depth, name) in path.iter().enumerate() {
        let rest = &path[depth + 1..];
        match (object.get(name), rest) {
            (Some(property), []) => property.set_value(input(value)),
            (Some(property), _) => {
                object = property.object_value_or_set();
                continue;
            }
            (None, _) => append(
                &object,
                name,
                &rest.iter().rfold(value.clone(), |inner, name| json!({ *name: inner })),
            ),
        }
        break;
    }
    let end = if text.is_empty() && !root.to_string().ends_with('\n') { "\n" } else { "" };
    Ok(format!("{root}{end}"))
}

/// Also takes out the objects that held nothing else.
pub(super) fn remove(text: &str, path: &[&str]) -> Result<String, String> {
    let root = parse(text)?;
    let Some(property) = find(&root, path)? else { return Ok(text.into()) };
    let (text, outer) = (without(&root, property.into()), &path[..path.len() - 1]);
    let root = parse(&text)?;
    let holder =
        if outer.is_empty() { None } else { find(&root, outer)?.and_then(|property| property.value()) };
    if holder.is_some_and(|holder| is_bare(&holder)) { remove(&text, outer) } else { Ok(text) }
}

pub(super) fn add_member(text: &str, path: &[&str], member: impl Into<Value>) -> Result<String, String> {
    let member = member.into();
    let root = parse(text)?;
    let Some(property) = find(&root, path)? else { return set(text, path, &json!([member])) };
    let list = property.array_value().ok_or_else(|| format!("its {} is not a list", path.join(".")))?;
    if !list.elements().iter().any(|element| element.to_serde_value() == Some(json!(member))) {
        list.append(input(&member));
    }
    Ok(root.to_string())
}

pub(super) fn remove_member(text: &str, path: &[&str], member: impl Into<Value>) -> Result<String, String> {
    let member = member.into();
    let root = parse(text)?;
    let Some(list) = find(&root, path)?.and_then(|property| property.array_value()) else {
        return Ok(text.into());
    };
    let Some(element) =
        list.elements().into_iter().find(|element| element.to_serde_value() == Some(json!(member)))
    else {
        return Ok(text.into());
    };
    let text = without(&root, element);
    let root = parse(&text)?;
    let list = find(&root, path)?.and_then(|property| property.value());
    if list.is_some_and(|list| is_bare(&list)) { remove(&text, path) } else { Ok(text) }
}

/// The editor takes out the comments in a member and on its line, which are the user's. If there are any, only the
/// member and its comma go.
fn without(root: &CstRootNode, member: CstNode) -> String {
    let count = || root.children().iter().flat_map(comments).count();
    let comma = member.trailing_comma().map(CstNode::from);
    let comma = comma.or_else(|| member.previous_siblings().find(CstNode::is_comma));
    let mut cuts = vec![(place_of(&member), comments(&member).concat())];
    cuts.extend(comma.map(|comma| (place_of(&comma), String::new())));
    cuts.sort_by_key(|(place, _)| Reverse(place.start));
    let (mut text, before) = (root.to_string(), count());
    member.remove();
    if count() == before {
        return root.to_string();
    }
    for (place, kept) in cuts {
        text.replace_range(place, &kept);
    }
    text
}

/// Each as a line.
fn comments(node: &CstNode) -> Vec<String> {
    if node.is_comment() {
        vec![format!("{node}\n")]
    } else {
        node.children().iter().flat_map(comments).collect()
    }
}

fn place_of(node: &CstNode) -> Range<usize> {
    let outer = node.parent().map_or(0, |parent| place_of(&CstNode::Container(parent)).start);
    let start = outer + node.previous_siblings().map(|sibling| sibling.to_string().len()).sum::<usize>();
    start..start + node.to_string().len()
}

fn parse(text: &str) -> Result<CstRootNode, String> {
    // What editors allow in a settings file, and no more: a file that is broken must not be passed as sound.
    let options = ParseOptions {
        allow_comments: true,
        allow_trailing_commas: true,
        allow_loose_object_property_names: false,
        allow_missing_commas: false,
        allow_single_quoted_strings: false,
        allow_hexadecimal_numbers: false,
        allow_unary_plus_numbers: false,
        allow_bare_decimal_point_numbers: false,
        allow_non_finite_numbers: false,
        allow_extended_string_escapes: false,
    };
    CstRootNode::parse(text, &options).map_err(|error| format!("it does not parse as JSON: {error}"))
}

/// Fails where the path runs into something that is no object, or that could mean two things.
fn find(root: &CstRootNode, path: &[&str]) -> Result<Option<CstObjectProp>, String> {
    let (mut value, mut found) = (root.value(), None);
    for (depth, name) in path.iter().enumerate() {
        let Some(outer) = value else { return Ok(None) };
        let place = if depth == 0 { "it".into() } else { format!("its {}", path[..depth].join(".")) };
        let properties =
            outer.as_object().ok_or_else(|| format!("{place} is not a JSON object"))?.properties();
        let mut named =
            properties.into_iter().filter(|property| property.decoded_name().as_deref() == Some(name));
        found = named.next();
        if named.next().is_some() {
            return Err(format!("{place} has the key \"{name}\" twice. Merge the two"));
        }
        value = found.as_ref().and_then(CstObjectProp::value);
    }
    Ok(found)
}

fn append(object: &CstObject, name: &str, value: &Value) {
    let last = object.properties().pop().filter(|_| !object.to_string().contains('\n'));
    let Some((last, old)) = last.and_then(|last| last.value().map(|old| (last, old.to_string()))) else {
        return drop(object.append(name, input(value)));
    };
    // The editor would spread a one-line object over many, so the new member goes in as raw text behind the last.
    last.set_value("".into());
    if let Some(placeholder) = last.value().and_then(|node| node.as_string_lit()) {
        placeholder.set_raw_value(format!("{old}, {}: {value}", json!(name)));
    }
}

/// Whether an object or a list holds nothing, not even a comment.
fn is_bare(node: &CstNode) -> bool {
    node.children().iter().all(|child| child.is_token() || child.is_whitespace() || child.is_newline())
}

fn input(value: &Value) -> CstInputValue {
    match value {
        Value::Null => CstInputValue::Null,
        Value::Bool(flag) => CstInputValue::Bool(*flag),
        Value::Number(number) => CstInputValue::Number(number.to_string()),
        Value::String(text) => CstInputValue::String(text.clone()),
        Value::Array(values) => CstInputValue::Array(values.iter().map(input).collect()),
        Value::Object(fields) => {
            CstInputValue::Object(fields.iter().map(|(name, value)| (name.clone(), input(value))).collect())
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_comment_beside_a_member_or_in_it_outlives_it() {
        let text = "{\"a\": 1, /* one */ \"b\": { // two\n\"c\": 2} /* three */}";
        assert_eq!(remove(text, &["b"]).unwrap(), "{\"a\": 1 /* one */ // two\n /* three */}");
        assert_eq!(remove_member("{\"a\": [1, // one\n2]}", &["a"], 1).unwrap(), "{\"a\": [ // one\n2]}");
    }
}
