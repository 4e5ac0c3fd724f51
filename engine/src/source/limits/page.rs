//! Keeps the tables of `docs/limits.md` true.

use std::fmt::{Display, Write};

const MARK: &str = "<!-- `NDLAB_BLESS=1 cargo test -p ndlab --lib limits_page` writes the rest. -->\n";

pub(super) struct Limit {
    pub name: &'static str,
    pub meaning: &'static str,
    pub value: &'static dyn Display,
}

impl Limit {
    fn figure(&self) -> String {
        let text = self.value.to_string();
        let Ok(number) = text.parse::<u64>() else { return text };
        let unit = [(30, "GiB"), (20, "MiB"), (10, "KiB")].into_iter().find(|(shift, _)| number % (1 << shift) == 0);
        match unit {
            Some((shift, unit)) if self.name.ends_with("_BYTES") => format!("{} {unit}", number >> shift),
            _ => {
                let groups = text.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy);
                groups.collect::<Vec<_>>().join(",")
            }
        }
    }
}

#[test]
fn the_limits_page_is_current() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/limits.md");
    let old = std::fs::read_to_string(path).unwrap();
    let mut page = old.split_inclusive(MARK).next().unwrap().to_owned();
    for (topic, limits) in super::TOPICS {
        writeln!(page, "\n## {topic}\n\n| What | Limit | Name |\n|---|---|---|").unwrap();
        for limit in *limits {
            let meaning = limit.meaning.trim().trim_end_matches('.');
            writeln!(page, "| {meaning} | {} | `{}` |", limit.figure(), limit.name).unwrap();
        }
    }
    if std::env::var_os("NDLAB_BLESS").is_some() {
        std::fs::write(path, page).unwrap();
    } else {
        assert!(old == page, "run `NDLAB_BLESS=1 cargo test -p ndlab --lib limits_page`");
    }
}
