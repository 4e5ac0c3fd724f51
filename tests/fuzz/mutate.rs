//! Damages text. Most changes swap a token for another of its kind, so that the result gets past the parser.

/// SplitMix64.
pub struct Random(u64);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ (mixed >> 31)) % bound.max(1) as u64) as usize
    }

    pub fn pick<'a, T: AsRef<str>>(&mut self, choices: &'a [T]) -> &'a str {
        choices.get(self.below(choices.len())).map_or("", AsRef::as_ref)
    }
}

/// What is worth putting into one kind of text.
pub struct Vocabulary {
    /// For the place of a name or a number.
    pub operands: &'static [&'static str],
    /// Whole lines, where `@` stands for a name that is nearby.
    pub lines: &'static [&'static str],
}

const NUMBERS: [&str; 16] = [
    "0",
    "1",
    "-1",
    "2",
    "3",
    "33",
    "64",
    "255",
    "1025",
    "0.0",
    "0.5",
    "1e308",
    "4294967296",
    "9223372036854775807",
    "-9223372036854775808",
    "18446744073709551616",
];
const OPERATORS: [&str; 14] = ["+", "-", "*", "/", "//", "%", "**", "<<", ">>", "&", "|", "^", "<", "=="];
const STRAYS: [&str; 22] = [
    "(", ")", "[", "]", "{", "}", ",", ":", ";", ".", "'", "\"", "\\", "#", "$", "%", "\n", "\r", "\t", "\0", "é", "😀",
];

fn is_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// Words and single other characters.
fn tokens(text: &str) -> Vec<&str> {
    let (mut tokens, mut rest) = (Vec::new(), text);
    while let Some(first) = rest.chars().next() {
        let len =
            if is_word(first) { rest.find(|letter| !is_word(letter)).unwrap_or(rest.len()) } else { first.len_utf8() };
        tokens.extend(rest.split_at_checked(len).map(|(token, _)| token));
        rest = &rest[len..];
    }
    tokens
}

fn names(text: &str) -> Vec<&str> {
    tokens(text).into_iter().filter(|token| token.starts_with(char::is_alphabetic)).collect()
}

/// Makes from one to three changes. `donor` is another text of the same kind.
pub fn mutate(random: &mut Random, text: &str, donor: &str, vocabulary: &Vocabulary) -> String {
    (0..=random.below(5) / 2).fold(text.to_owned(), |text, _| match random.below(4) {
        0 => change_line(random, &text, donor, vocabulary),
        _ => change_token(random, &text, donor, vocabulary),
    })
}

fn change_token(random: &mut Random, text: &str, donor: &str, vocabulary: &Vocabulary) -> String {
    let mut tokens = tokens(text);
    let is_telling = |at: &usize| tokens[*at].starts_with(is_word) || OPERATORS.contains(&tokens[*at]);
    let telling: Vec<usize> = (0..tokens.len()).filter(is_telling).collect();
    let Some(&at) = telling.get(random.below(telling.len())) else { return donor.to_owned() };
    let (token, depth) = (tokens[at], 1 << random.below(13));
    let replacement = match random.below(16) {
        0 => String::new(),
        1 => format!("{token}{}", random.pick(&STRAYS)),
        2 => format!("{}{token}{}", "(".repeat(depth), ")".repeat(depth)),
        3 => format!("{token}{}", format!(" {} {token}", random.pick(&OPERATORS)).repeat(depth)),
        _ if OPERATORS.contains(&token) => random.pick(&OPERATORS).to_owned(),
        4..8 => random.pick(vocabulary.operands).replace('@', token),
        8 => random.pick(&NUMBERS).to_owned(),
        _ if token.starts_with(char::is_numeric) => random.pick(&NUMBERS).to_owned(),
        9 | 10 => random.pick(&names(donor)).to_owned(),
        _ => random.pick(&names(text)).to_owned(),
    };
    tokens[at] = &replacement;
    tokens.concat()
}

fn change_line(random: &mut Random, text: &str, donor: &str, vocabulary: &Vocabulary) -> String {
    let mut lines: Vec<String> = text.split('\n').map(Into::into).collect();
    let at = random.below(lines.len());
    let indentation = lines[at][..lines[at].len() - lines[at].trim_start().len()].to_owned();
    let added = match random.below(8) {
        0 => return lines[..at].join("\n"),
        1 => {
            lines.remove(at);
            return lines.join("\n");
        }
        2 | 3 => random.pick(&lines).trim_start().to_owned(),
        4 => random.pick(&donor.lines().collect::<Vec<_>>()).trim_start().to_owned(),
        _ => random.pick(vocabulary.lines).replace('@', random.pick(&names(&lines[at]))),
    };
    lines.insert(at, added.lines().map(|line| format!("{indentation}{line}")).collect::<Vec<_>>().join("\n"));
    lines.join("\n")
}
