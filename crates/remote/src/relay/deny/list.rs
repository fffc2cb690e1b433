//! What the deny file's text means.

use std::collections::BTreeSet;

use globset::{Glob, GlobSet, GlobSetBuilder};
use loopback_core::text::{counted, cut, one_line, quoted};

use crate::{
    relay::gate::Pass,
    token::{Claims, Kind},
};

const ROLES: [&str; 3] = ["device", "operator", "token"];
const TOLD_CHARS: usize = 1_000;

#[derive(Debug, Default)]
pub struct DenyList {
    entries: BTreeSet<String>,
    patterns: GlobSet,
}

impl DenyList {
    pub fn parse(text: &str) -> Self {
        let lines = text.split(['\n', '\r']).map(str::trim).filter(|line| !line.starts_with('#'));
        let entries: BTreeSet<String> =
            lines.flat_map(entries_of).filter(|entry| !entry.is_empty()).collect();
        let mut patterns = GlobSetBuilder::new();
        for pattern in entries
            .iter()
            .filter(|entry| entry.contains(['*', '?']))
            .filter_map(|entry| Glob::new(entry).ok())
        {
            patterns.add(pattern);
        }
        Self { entries, patterns: patterns.build().unwrap_or_default() }
    }

    pub fn holds(&self, pass: &Pass) -> bool {
        let role = if pass.kind == Kind::Operator { "operator" } else { "device" };
        let mut names =
            pass.aliases.iter().chain([&pass.name]).flat_map(|name| [format!("{role}:{name}"), name.clone()]);
        let mut ids = pass.token_id.iter().flat_map(|id| [format!("token:{id}"), id.clone()]);
        let is_listed = |name: String| self.entries.contains(&name.to_lowercase());
        // A pattern is for names: `a*` must not catch one token id in sixteen.
        names.any(|name| self.patterns.is_match(name.to_lowercase()) || is_listed(name)) || ids.any(is_listed)
    }

    /// A line that revokes nobody must not pass in silence.
    pub fn tell(&self) {
        let all = Vec::from_iter(self.entries.iter().map(String::as_str)).join(", ");
        let named =
            if all.is_empty() { String::new() } else { format!(": {}", one_line(&cut(&all, TOLD_CHARS))) };
        tracing::info!("the deny list now has {}{named}", counted(self.entries.len() as u64, "name"));
        for entry in self
            .entries
            .iter()
            .filter(|entry| role_of(entry).is_none() && entry.contains([' ', '\t', ':', '=', '<']))
        {
            let mend = "Write one name on a line, with device:, operator: or token: before it, and # before a remark";
            tracing::warn!(
                "the deny list takes {} as one name, which may be nobody's. {mend}",
                quoted(entry)
            );
        }
    }
}

/// An operator's name may hold a comma or a `#`, so a line that names one also counts whole.
fn entries_of(line: &str) -> impl Iterator<Item = String> {
    let bare = line.split(" #").next().unwrap_or_default().split("\t#").next().unwrap_or_default();
    let whole = role_of(line).filter(|(role, _)| *role == "operator").map(|_| [bare, line]);
    bare.split(',').chain(whole.into_iter().flatten()).map(normal)
}

fn role_of(entry: &str) -> Option<(&'static str, &str)> {
    let (prefix, name) = entry.split_once(':')?;
    ROLES.into_iter().find(|role| role.eq_ignore_ascii_case(prefix.trim())).map(|role| (role, name))
}

fn normal(entry: &str) -> String {
    let unquoted = |text: &str| text.trim().trim_matches(['"', '\'']).to_lowercase();
    if let Some(claims) = entry.split([' ', '\t', ':', '=', '"', '\'']).find_map(Claims::peek) {
        return format!("token:{}", claims.id);
    }
    let entry = unquoted(entry);
    role_of(&entry).map_or_else(|| entry.clone(), |(role, name)| format!("{role}:{}", unquoted(name)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn entries_are_taken_as_people_type_them() {
        let list = DenyList::parse(
            "# stolen\r\n Kiosk-1  # in May\rDevice: \"lab\"\na, b\noperator:Night Shift #2\n",
        );
        let meant = ["a", "b", "device:lab", "kiosk-1", "operator:night shift", "operator:night shift #2"];
        assert_eq!(Vec::from_iter(list.entries), meant);
    }
}
