//! Stands in for the crate that the Python parser asks about `"\N{NAME}"`. The real one's table of every name would be a
//! fifth of the site's download.

const GREEK: &str = "ALPHA,BETA,GAMMA,DELTA,EPSILON,ZETA,ETA,THETA,IOTA,KAPPA,LAMDA,MU,NU,XI,OMICRON,PI,RHO,\
    FINAL SIGMA,SIGMA,TAU,UPSILON,PHI,CHI,PSI,OMEGA";

const SYMBOLS: &[(&str, char)] = &[
    ("DEGREE SIGN", '°'),
    ("PLUS-MINUS SIGN", '±'),
    ("MULTIPLICATION SIGN", '×'),
    ("DIVISION SIGN", '÷'),
    ("MICRO SIGN", 'µ'),
    ("MIDDLE DOT", '·'),
    ("SUPERSCRIPT TWO", '²'),
    ("SUPERSCRIPT THREE", '³'),
    ("RIGHTWARDS ARROW", '→'),
    ("LEFTWARDS ARROW", '←'),
    ("UPWARDS ARROW", '↑'),
    ("DOWNWARDS ARROW", '↓'),
    ("ALMOST EQUAL TO", '≈'),
    ("NOT EQUAL TO", '≠'),
    ("LESS-THAN OR EQUAL TO", '≤'),
    ("GREATER-THAN OR EQUAL TO", '≥'),
    ("INFINITY", '∞'),
    ("SQUARE ROOT", '√'),
    ("N-ARY SUMMATION", '∑'),
    ("MINUS SIGN", '−'),
    ("BULLET", '•'),
    ("EN DASH", '–'),
    ("EM DASH", '—'),
    ("HORIZONTAL ELLIPSIS", '…'),
    ("CHECK MARK", '✓'),
    ("BALLOT X", '✗'),
    ("FULL BLOCK", '█'),
    ("NO-BREAK SPACE", '\u{a0}'),
];

/// The character with this name, in any case, if it is a Greek letter or a common symbol.
pub fn character(name: &str) -> Option<char> {
    let name = name.to_ascii_uppercase();
    let greek = |prefix: &str, alphabet: std::ops::RangeFrom<char>| {
        let letter = name.strip_prefix(prefix)?;
        let (_, character) = GREEK.split(',').zip(alphabet).find(|(known, _)| *known == letter)?;
        // There is no capital final sigma.
        character.is_alphabetic().then_some(character)
    };
    let symbol = SYMBOLS.iter().find(|(known, _)| *known == name).map(|(_, symbol)| *symbol);
    symbol.or_else(|| greek("GREEK SMALL LETTER ", 'α'..)).or_else(|| greek("GREEK CAPITAL LETTER ", 'Α'..))
}
