//! Macro expansion, with a stack of pending tokens in place of recursion.

use super::{Expansion, Macro, Preprocessor, spelling, syntax};
use crate::front::c::Text;
use crate::front::c::token::{Kind, Token, tokenize};
use crate::source::{Code, Diagnostic, Result, Span, limits};

pub(super) const VARIADIC: &str = "__VA_ARGS__";

/// What is still to be read, last first. `None` ends the innermost active macro.
type Pending = Vec<Option<Token>>;

impl Preprocessor {
    pub(super) fn expand(&mut self, tokens: Vec<Token>) -> Result<Vec<Token>> {
        let mut pending: Pending = tokens.into_iter().rev().map(Some).collect();
        let mut output = vec![];
        while let Some(name) = self.take(&mut pending) {
            let is_called = pending.iter().rev().flatten().next().is_some_and(|next| next.is("("));
            let definition = self.macros.get(&name.text).filter(|found| is_called || found.parameters.is_none());
            let Some(definition) = definition.filter(|_| !name.is_spent).cloned() else {
                output.push(name);
                continue;
            };
            let (arguments, span) = match &definition.parameters {
                Some(_) => self.arguments(&name, &definition, &mut pending)?,
                None => (vec![], name.span),
            };
            if self.active.is_empty() && !definition.span.is_none() {
                self.output.expansions.push(Expansion {
                    name: name.text.clone(),
                    used: span,
                    defined: definition.span,
                });
            }
            let mut body = self.substitute(&definition, &arguments, span)?;
            if self.active.len() >= limits::C_MACRO_NESTING {
                return Err(too_deep(span));
            }
            body.iter_mut().take(1).for_each(|first| first.follows_space = name.follows_space);
            self.active.push(name.text);
            pending.push(None);
            pending.extend(body.into_iter().rev().map(Some));
        }
        Ok(output)
    }

    fn take(&mut self, pending: &mut Pending) -> Option<Token> {
        loop {
            let Some(mut token) = pending.pop()? else {
                self.active.pop();
                continue;
            };
            token.is_spent |= token.kind == Kind::Name && self.active.contains(&token.text);
            return Some(token);
        }
    }

    /// Reads from `(` to `)`, and gives the span of the whole use too.
    fn arguments(
        &mut self,
        name: &Token,
        definition: &Macro,
        pending: &mut Pending,
    ) -> Result<(Vec<Vec<Token>>, Span)> {
        let parameters = definition.parameters.as_deref().unwrap_or_default();
        let is_variadic = parameters.last().is_some_and(|last| **last == *VARIADIC);
        let (mut arguments, mut current, mut depth) = (vec![], vec![], 0);
        self.take(pending);
        let span = loop {
            let token = self
                .take(pending)
                .ok_or_else(|| syntax(name.span, format!("this use of `{}` has no `)`", name.text)))?;
            self.spend(1, name.span)?;
            match &*token.text {
                ")" if depth == 0 => break name.span.to(token.span),
                "," if depth == 0 && !(is_variadic && arguments.len() + 1 == parameters.len()) => {
                    arguments.push(std::mem::take(&mut current));
                }
                text => {
                    depth += i32::from(text == "(") - i32::from(text == ")");
                    current.push(token);
                }
            }
        };
        if !(parameters.is_empty() && arguments.is_empty() && current.is_empty()) {
            arguments.push(current);
        }
        if is_variadic && arguments.len() + 1 == parameters.len() {
            arguments.push(vec![]);
        }
        if arguments.len() != parameters.len() {
            let (wanted, given) = (crate::front::c::count_of(parameters.len(), "argument"), arguments.len());
            let message = format!("the macro `{}` takes {wanted}, not {given}", name.text);
            return Err(Diagnostic::error(Code::Type, span, message).label(definition.span, "defined here"));
        }
        Ok((arguments, span))
    }

    /// The macro's body with its arguments in place. Those keep their own spans; the rest get `span`.
    fn substitute(&mut self, definition: &Macro, arguments: &[Vec<Token>], span: Span) -> Result<Vec<Token>> {
        let position = |token: &Token| definition.parameters.as_ref()?.iter().position(|name| *name == token.text);
        let mut expanded: Vec<Option<Vec<Token>>> = vec![None; arguments.len()];
        let (mut output, mut body) = (Vec::<Token>::new(), definition.body.iter().peekable());
        let (mut pastes, mut left_is_empty) = (false, true);
        while let Some(token) = body.next() {
            if token.is("##") {
                pastes = true;
                continue;
            }
            let quoted = body.peek().filter(|_| token.is("#")).and_then(|next| position(next));
            let mut piece = match (quoted, position(token)) {
                (Some(index), _) => {
                    body.next();
                    let escaped = spelling(&arguments[index]).replace('\\', "\\\\").replace('"', "\\\"");
                    self.spend(escaped.len(), span)?;
                    vec![Token::new(Kind::String, &format!("\"{escaped}\""), span)]
                }
                (_, Some(index)) if pastes || body.peek().is_some_and(|next| next.is("##")) => arguments[index].clone(),
                (_, Some(index)) => match &expanded[index] {
                    Some(known) => known.clone(),
                    None => expanded[index].insert(self.expand_argument(&arguments[index], span)?).clone(),
                },
                _ => vec![Token { span, ..token.clone() }],
            };
            self.spend(piece.len() + 1, span)?;
            piece.iter_mut().take(1).for_each(|first| first.follows_space = token.follows_space);
            let joins = std::mem::take(&mut pastes) && !left_is_empty;
            left_is_empty = piece.is_empty() && !joins;
            if joins && token.is(VARIADIC) && output.last().is_some_and(|last| last.is(",")) {
                // GNU's `, ## __VA_ARGS__` drops the comma if nothing follows it.
                output.pop_if(|_| piece.is_empty());
            } else if joins && let (Some(left), Some(right)) = (output.last_mut(), piece.first()) {
                self.spend(left.text.len() + right.text.len(), span)?;
                *left = paste(left, &piece.remove(0), span)?;
            }
            output.append(&mut piece);
        }
        Ok(output)
    }

    fn expand_argument(&mut self, argument: &[Token], span: Span) -> Result<Vec<Token>> {
        if self.argument_depth >= limits::C_MACRO_NESTING {
            return Err(too_deep(span));
        }
        self.argument_depth += 1;
        let expanded = self.expand(argument.to_vec());
        self.argument_depth -= 1;
        expanded
    }

    fn spend(&mut self, tokens: usize, span: Span) -> Result<()> {
        self.produced += tokens;
        if self.produced <= limits::C_MACRO_TOKENS {
            return Ok(());
        }
        let message = format!("macros expand to more than {} tokens", limits::C_MACRO_TOKENS);
        Err(Diagnostic::error(Code::Limit, span, message)
            .help("use a loop or a function in place of macros that repeat each other"))
    }
}

fn too_deep(span: Span) -> Diagnostic {
    Diagnostic::error(Code::Limit, span, format!("macros are nested more than {} deep", limits::C_MACRO_NESTING))
        .help("use functions, or give the inner results names")
}

fn paste(left: &Token, right: &Token, span: Span) -> Result<Token> {
    let joined = format!("{}{}", left.text, right.text);
    match <[Token; 1]>::try_from(tokenize(&Text::generated(&joined, span))?) {
        Ok([token]) => Ok(Token { follows_space: left.follows_space, ..token }),
        Err(_) => Err(syntax(span, format!("`##` makes `{joined}`, which is not one token"))),
    }
}
