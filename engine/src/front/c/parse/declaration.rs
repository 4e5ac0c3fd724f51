//! Declarations, function definitions and initial values.

use super::Parser;
use crate::front::c::ast::*;
use crate::front::c::token::Kind;
use crate::source::{Code, Diagnostic, Result};

impl Parser {
    pub(super) fn items(&mut self, unit: &mut Unit) -> Result<()> {
        let mut linkage_blocks = 0;
        while self.peek().kind != Kind::End {
            if self.peek().is("extern") && self.ahead(1).kind == Kind::String && self.ahead(2).is("{") {
                (self.at, linkage_blocks) = (self.at + 3, linkage_blocks + 1);
            } else if linkage_blocks > 0 && self.eat("}") {
                linkage_blocks -= 1;
            } else if !self.eat(";") {
                self.item(unit)?;
            }
        }
        Ok(())
    }

    fn item(&mut self, unit: &mut Unit) -> Result<()> {
        let specifiers = self.specifiers()?;
        let mut declarator = self.declarator()?;
        let is_definition = self.peek().is("{") && declarator.name.is_some();
        let (Some(parameters), Some(name)) =
            (declarator.parameters.take_if(|_| is_definition), declarator.name.clone())
        else {
            unit.declarations.push(self.declaration_from(specifiers, declarator)?);
            return Ok(());
        };
        self.declare(Some(&name), false);
        let body = self.scoped(|parser| {
            parameters.iter().for_each(|parameter| parser.declare(parameter.declarator.name.as_ref(), false));
            parser.block()
        })?;
        let span = body.iter().fold(specifiers.span.to(self.behind()), |span, statement| span.to(statement.span));
        unit.functions.push(Function { name, result: TypeName { specifiers, declarator }, parameters, body, span });
        Ok(())
    }

    pub(super) fn declaration(&mut self) -> Result<Declaration> {
        let specifiers = self.specifiers()?;
        let first = self.declarator()?;
        self.declaration_from(specifiers, first)
    }

    /// One line of a struct. Its names hide no type.
    pub(super) fn fields(&mut self) -> Result<Declaration> {
        let specifiers = self.specifiers()?;
        let mut declarators = vec![];
        loop {
            let declarator = self.declarator()?;
            if self.peek().is(":") {
                return Err(
                    self.unsupported("bit-fields are not supported", "use a whole integer, with shifts and masks")
                );
            }
            if declarator.parameters.is_some() {
                return Err(
                    self.unsupported("member functions are not supported", "write a function that takes the struct")
                );
            }
            declarators.push((declarator, None));
            if !self.eat(",") {
                self.expect(";")?;
                return Ok(Declaration { specifiers, declarators });
            }
        }
    }

    fn declaration_from(&mut self, specifiers: Specifiers, mut declarator: Declarator) -> Result<Declaration> {
        let mut declarators = vec![];
        loop {
            if declarator.name.is_none() && !self.peek().is(";") {
                return Err(self.expected("a name"));
            }
            if declarator.parameters.is_some() && specifiers.is_typedef {
                return Err(self.function_pointer());
            }
            self.declare(declarator.name.as_ref(), specifiers.is_typedef);
            let initializer = self.eat("=").then(|| self.initializer()).transpose()?;
            // A prototype adds nothing: every function is visible everywhere.
            if declarator.name.is_some() && declarator.parameters.is_none() {
                declarators.push((declarator, initializer));
            }
            if !self.eat(",") {
                self.expect(";")?;
                return Ok(Declaration { specifiers, declarators });
            }
            declarator = self.declarator()?;
        }
    }

    pub(super) fn type_name(&mut self) -> Result<TypeName> {
        let (specifiers, declarator) = (self.specifiers()?, self.declarator()?);
        if declarator.parameters.is_some() {
            Err(self.function_pointer())
        } else {
            Ok(TypeName { specifiers, declarator })
        }
    }

    fn declarator(&mut self) -> Result<Declarator> {
        self.nested(|parser| {
            let mut layers = vec![];
            while parser.eat("*") {
                layers.push(Layer::Pointer { is_const: parser.pointer_qualifiers() });
            }
            let is_reference = parser.eat("&");
            let mut declarator = Declarator::default();
            let is_bracketed = parser.peek().is("(") && ["*", "^"].contains(&&*parser.ahead(1).text);
            if is_bracketed {
                parser.advance();
                declarator = parser.declarator()?;
                parser.expect(")")?;
            } else if parser.peek().is("operator") && !parser.ahead(1).is("=") {
                return Err(parser.unsupported(
                    "operators cannot be overloaded",
                    "vectors have their operators already; for a struct, write a function",
                ));
            } else if parser.peek().is("(") && parser.ahead(2).is(")") && !parser.starts_type(1) {
                // Brackets keep a macro of the same name from expanding.
                parser.advance();
                declarator.name = Some(parser.name()?);
                parser.advance();
            } else if parser.is_name() {
                declarator.name = Some(parser.name()?);
            }
            if parser.peek().is("(") {
                if is_bracketed {
                    return Err(parser.function_pointer());
                }
                declarator.parameters = Some(parser.parameters()?);
            }
            let pointers = layers.len();
            while parser.eat("[") {
                parser.pointer_qualifiers();
                layers.push(Layer::Array((!parser.peek().is("]")).then(|| parser.assignment()).transpose()?));
                parser.expect("]")?;
            }
            layers[pointers..].reverse();
            layers.append(&mut declarator.layers);
            parser.attributes(&mut declarator.attributes)?;
            Ok(Declarator { layers, is_reference, ..declarator })
        })
    }

    fn parameters(&mut self) -> Result<Vec<TypeName>> {
        self.expect("(")?;
        self.at += usize::from(self.peek().is("void") && self.ahead(1).is(")"));
        self.list(")", |parser| match parser.peek().is("...") {
            true => Err(parser.unsupported("functions cannot take `...`", "use a macro, or pass an array")),
            false => parser.type_name(),
        })
    }

    fn function_pointer(&self) -> Diagnostic {
        Diagnostic::error(Code::Unsupported, self.behind(), "function pointers are not supported")
            .help("pass a number that says which function, and choose with `switch`")
    }

    pub(super) fn initializer(&mut self) -> Result<Initializer> {
        let open = self.peek().span;
        if !self.eat("{") {
            return Ok(Initializer::Value(self.assignment()?));
        }
        let items =
            self.nested(|parser| parser.list("}", |parser| Ok((parser.designators()?, parser.initializer()?))))?;
        Ok(Initializer::List(items, open.to(self.behind())))
    }

    fn designators(&mut self) -> Result<Vec<Designator>> {
        let mut designators = vec![];
        loop {
            if self.eat(".") {
                designators.push(Designator::Field(self.name()?));
            } else if self.eat("[") {
                designators.push(Designator::Index(self.assignment()?));
                self.expect("]")?;
            } else {
                if !designators.is_empty() {
                    self.expect("=")?;
                }
                return Ok(designators);
            }
        }
    }
}
