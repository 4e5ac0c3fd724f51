//! Refuses a chain such as `1 + 1 + ... + 1` before it is parsed. The parser builds it in a loop, unseen by its own
//! limit, but the tree is as deep as the chain is long, and merely dropping it would overflow the stack.

use ruff_python_ast::token::TokenKind;
use ruff_python_parser::{Mode, lexer};
use ruff_text_size::TextRange;

use super::tidy::Tidied;
use super::too_deep;
use crate::source::{Result, limits};

/// An upper bound on the depth of the tree inside one pair of brackets.
#[derive(Default)]
struct Level {
    /// Since the last comma.
    operators: usize,
    deepest_operand: usize,
    deepest_item: usize,
}

impl Level {
    fn depth(&self) -> usize {
        self.deepest_item.max(self.operators + self.deepest_operand)
    }
}

pub fn check(tidied: &Tidied) -> Result<()> {
    let mut lexer = lexer::lex(&tidied.text, Mode::Module);
    let (mut level, mut outer, mut statement) = (Level::default(), Vec::new(), 0);
    loop {
        match lexer.next_token() {
            TokenKind::EndOfFile => return Ok(()),
            TokenKind::Newline => (level, statement) = (Level::default(), statement + 1),
            TokenKind::Comma | TokenKind::Semi => level = Level { deepest_item: level.depth(), ..Level::default() },
            TokenKind::Lpar | TokenKind::Lsqb | TokenKind::Lbrace => {
                level.operators += 1;
                outer.push(std::mem::take(&mut level));
            }
            TokenKind::Rpar | TokenKind::Rsqb | TokenKind::Rbrace => {
                let inner = level.depth();
                level = outer.pop().unwrap_or_default();
                level.deepest_operand = level.deepest_operand.max(inner);
            }
            kind if kind.is_operator() || kind.is_non_soft_keyword() => level.operators += 1,
            _ => {}
        }
        if level.depth() + outer.len() > limits::OPERATOR_CHAIN {
            let start = tidied.statement_starts.get(statement).copied().unwrap_or_default();
            return Err(too_deep(tidied.span(TextRange::at(start.into(), 1.into()))));
        }
    }
}
