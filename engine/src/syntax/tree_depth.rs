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
    /// The parameters of a `lambda`, which a colon closes. The parser does not count the nesting of their defaults.
    is_lambda: bool,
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
        let token = lexer.next_token();
        match token {
            TokenKind::EndOfFile => return Ok(()),
            TokenKind::Newline => {
                (level, statement) = (Level::default(), statement + 1);
                outer.clear();
            }
            TokenKind::Comma | TokenKind::Semi => {
                level = Level { deepest_item: level.depth(), operators: 0, deepest_operand: 0, ..level };
            }
            TokenKind::Lpar | TokenKind::Lsqb | TokenKind::Lbrace | TokenKind::Lambda => {
                level.operators += 1;
                let inner = Level { is_lambda: token == TokenKind::Lambda, ..Level::default() };
                outer.push(std::mem::replace(&mut level, inner));
            }
            TokenKind::Colon if !level.is_lambda => level.operators += 1,
            TokenKind::Rpar | TokenKind::Rsqb | TokenKind::Rbrace | TokenKind::Colon => {
                let inner = level.depth();
                level = outer.pop().unwrap_or_default();
                level.deepest_operand = level.deepest_operand.max(inner);
            }
            kind if kind.is_operator() || kind.is_non_soft_keyword() => level.operators += 1,
            _ => {}
        }
        let lambdas_too_deep = level.is_lambda && outer.len() > limits::PARSER_NESTING.into();
        if lambdas_too_deep || level.depth() + outer.len() > limits::OPERATOR_CHAIN {
            let start = tidied.statement_starts.get(statement).copied().unwrap_or_default();
            return Err(too_deep(tidied.span(TextRange::at(start.into(), 1.into()))));
        }
    }
}
