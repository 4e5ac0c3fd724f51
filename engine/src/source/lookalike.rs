//! Characters that word processors, web pages and other keyboards put in place of plain ones.

/// What `character` is, and what to do about it. `None` if it stands for no plain character.
pub(crate) fn lookalike(character: char) -> Option<(&'static str, String)> {
    let (name, plain) = match character {
        '“' | '”' | '„' => ("a curly quote", "a straight quote, `\"`,"),
        '‘' | '’' | '‚' | '´' | '`' => ("a curly quote or an accent", "a straight quote, `'`,"),
        '\u{a0}' | '\u{202f}' | '\u{2007}' => ("a non-breaking space", "an ordinary space"),
        '−' | '–' | '—' | '‐' | '‑' => ("a dash", "a minus sign, `-`,"),
        '×' | '·' | '∗' => ("a multiplication sign", "`*`"),
        '≤' | '≥' | '≠' => ("a mathematical sign", "`<=`, `>=` or `!=`"),
        '…' => ("an ellipsis", "three full stops, `...`,"),
        '\u{ff01}'..='\u{ff5e}' => {
            let plain = char::from_u32(u32::from(character) - 0xff01 + u32::from('!'))?;
            return Some(("a full-width character", format!("type `{plain}` in its place")));
        }
        _ if character.is_whitespace() => ("an unusual space", "an ordinary space"),
        _ if character.is_control()
            || matches!(character, '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' | '\u{ad}') =>
        {
            return Some(("an invisible character", "delete it".to_owned()));
        }
        _ => return None,
    };
    Some((name, format!("type {plain} in its place")))
}
