//! The words before a declarator: the base type, its qualifiers and its attributes.

use super::{Parser, is_among};
use crate::front::c::ast::{Attributes, Base, Record, Specifiers};
use crate::front::c::token::Kind;
use crate::front::c::types::{AddressSpace, Type, integer_like};
use crate::scalar::DType;
use crate::sorting::Arrange;
use crate::source::{Code, Diagnostic, Result};

#[derive(Clone, Copy)]
enum Word {
    Const,
    Typedef,
    Static,
    Kernel,
    Space(AddressSpace),
    /// One of the words that make up `unsigned long int` and its kin.
    Arithmetic,
    Record,
    Enum,
    Attribute,
    /// It changes no result.
    Hint,
    Unsupported(&'static str, &'static str),
}

const IMAGES: Word = Word::Unsupported(
    "images and samplers are not supported",
    "pass the pixels as a `global` pointer, and index it by row and column",
);

/// What a reserved word means.
fn reserved(word: &str) -> Option<Word> {
    Some(match word {
        "const" | "constexpr" => Word::Const,
        "typedef" => Word::Typedef,
        "static" => Word::Static,
        "__kernel" | "__global__" => Word::Kernel,
        "__global" => Word::Space(AddressSpace::Global),
        "__local" | "__shared__" => Word::Space(AddressSpace::Local),
        "__constant" | "__constant__" => Word::Space(AddressSpace::Constant),
        "__private" => Word::Space(AddressSpace::Private),
        "void" | "char" | "short" | "int" | "long" | "float" | "double" | "signed" | "unsigned" | "auto" => {
            Word::Arithmetic
        }
        "struct" | "union" => Word::Record,
        "enum" => Word::Enum,
        "__attribute__" => Word::Attribute,
        "volatile" | "restrict" | "__restrict" | "__restrict__" | "inline" | "__inline" | "__inline__" | "register"
        | "extern" | "__device__" | "__host__" | "__forceinline__" | "__noinline__" | "__generic" => Word::Hint,
        "image1d_t"
        | "image1d_array_t"
        | "image1d_buffer_t"
        | "image2d_t"
        | "image2d_array_t"
        | "image3d_t"
        | "sampler_t"
        | "__read_only"
        | "__write_only"
        | "__read_write"
        | "cudaTextureObject_t" => IMAGES,
        _ => return None,
    })
}

pub(super) fn is_reserved(word: &str) -> bool {
    reserved(word).is_some()
}

impl Parser {
    /// OpenCL reserves `local`, `kernel` and more, which CUDA code uses as names. So they count only before a type.
    fn word(&self, distance: usize) -> Option<Word> {
        let text = &*self.ahead(distance).text;
        let word = match text {
            "kernel" => Word::Kernel,
            "global" => Word::Space(AddressSpace::Global),
            "local" => Word::Space(AddressSpace::Local),
            "constant" => Word::Space(AddressSpace::Constant),
            "private" => Word::Space(AddressSpace::Private),
            "read_only" | "write_only" | "read_write" => IMAGES,
            "pipe" => Word::Unsupported("pipes are not supported", "pass the data in a `global` array"),
            "class" | "namespace" | "using" => {
                Word::Unsupported("C++ is not supported", "use C's structs and functions")
            }
            _ => return reserved(text),
        };
        (self.ahead(distance + 1).kind == Kind::Name).then_some(word)
    }

    pub(super) fn starts_type(&self, distance: usize) -> bool {
        let token = self.ahead(distance);
        token.kind == Kind::Name && (self.word(distance).is_some() || self.is_type_name(&token.text))
    }

    pub(super) fn specifiers(&mut self) -> Result<Specifiers> {
        let mut specifiers = Specifiers { span: self.peek().span, ..Specifiers::default() };
        let (mut base, mut words) = (None, vec![]);
        loop {
            let is_open = base.is_none() && words.is_empty();
            match self.word(0) {
                Some(Word::Const) => specifiers.is_const = true,
                Some(Word::Typedef) => specifiers.is_typedef = true,
                Some(Word::Static) => specifiers.is_static = true,
                Some(Word::Kernel) => specifiers.is_kernel = true,
                Some(Word::Space(space)) => specifiers.space = Some(space),
                Some(Word::Arithmetic) if base.is_none() => words.push(self.peek().text.clone()),
                Some(Word::Hint) => self.at += usize::from(self.ahead(1).kind == Kind::String),
                Some(Word::Unsupported(message, help)) => return Err(self.unsupported(message, help)),
                Some(Word::Attribute) => {
                    self.attributes(&mut specifiers.attributes)?;
                    continue;
                }
                Some(word @ (Word::Record | Word::Enum)) if is_open => {
                    base = Some(self.nested(if matches!(word, Word::Enum) {
                        Parser::enumeration
                    } else {
                        Parser::record
                    })?);
                    continue;
                }
                None if is_open && self.starts_type(0) => {
                    base = Some(Base::Named(self.name()?));
                    continue;
                }
                None if is_open => return Err(self.missing_type()),
                // As in `float global *p`.
                None if self.ahead(1).is("*") && self.peek().is("global") => {
                    specifiers.space = Some(AddressSpace::Global)
                }
                None if self.ahead(1).is("*") && self.peek().is("local") => {
                    specifiers.space = Some(AddressSpace::Local)
                }
                _ => break,
            }
            self.advance();
        }
        specifiers.span = specifiers.span.to(self.behind());
        let spelled = words.join(" ");
        specifiers.base = base
            .or_else(|| arithmetic(&spelled))
            .ok_or_else(|| Diagnostic::error(Code::Syntax, specifiers.span, format!("`{spelled}` is not a type")))?;
        Ok(specifiers)
    }

    pub(super) fn missing_type(&self) -> Diagnostic {
        let token = self.peek();
        match &*token.text {
            "template" => {
                self.unsupported("C++ templates are not supported", "fill the type in with `${...}` or a macro")
            }
            "texture" => self.unsupported("textures are not supported", "pass the pixels as a pointer"),
            name if self.is_name() => {
                let declared = self.scopes.iter().flatten().filter(|(_, is_type)| **is_type).map(|(name, _)| &**name);
                let common = "int uint float double void const unsigned long size_t float2 float4 __kernel __global __local \
                    KERNEL WITHIN_KERNEL GLOBAL_MEM LOCAL_MEM SIZE_T return";
                let error = Diagnostic::error(Code::Name, token.span, format!("`{name}` is not a type"));
                crate::front::c::suggest(error, name, declared.chain(common.split(' ')))
            }
            _ => self.expected("a type"),
        }
    }

    /// The qualifiers after a `*`. Answers whether `const` is one.
    pub(super) fn pointer_qualifiers(&mut self) -> bool {
        let mut is_const = false;
        while let Some(
            word @ (Word::Const | Word::Hint | Word::Space(AddressSpace::Private | AddressSpace::Constant)),
        ) = self.word(0)
        {
            is_const |= matches!(word, Word::Const | Word::Space(AddressSpace::Constant));
            self.advance();
        }
        is_const
    }

    pub(super) fn attributes(&mut self, attributes: &mut Attributes) -> Result<()> {
        while self.eat("__attribute__") {
            self.expect("(")?;
            self.expect("(")?;
            let mut depth = 2;
            while depth > 0 {
                match self.peek().text.trim_matches('_') {
                    _ if self.peek().kind == Kind::End => return Err(self.expected("`)`")),
                    "packed" | "ext_vector_type" | "vector_size" => {
                        return Err(self.unsupported(
                            "this attribute is not supported",
                            "use the plain layout, or a built-in vector type",
                        ));
                    }
                    "aligned" if self.ahead(1).is("(") => {
                        self.at += 2;
                        attributes.alignment = Some(Box::new(self.assignment()?));
                        self.expect(")")?;
                        continue;
                    }
                    "reqd_work_group_size" if self.ahead(1).is("(") => {
                        self.at += 2;
                        attributes.group_size = self.list(")", Parser::assignment)?;
                        continue;
                    }
                    text => depth += i32::from(text == "(") - i32::from(text == ")"),
                }
                self.advance();
            }
        }
        Ok(())
    }

    fn record(&mut self) -> Result<Base> {
        let is_union = self.advance().is("union");
        let mut attributes = Attributes::default();
        self.attributes(&mut attributes)?;
        let tag = if self.peek().is("{") { None } else { Some(self.name()?) };
        let (open, mut fields) = (self.peek().span, None);
        if self.eat("{") {
            // C++ needs no `struct` before the tag.
            self.declare(tag.as_ref(), true);
            let fields = fields.insert(vec![]);
            while !self.closes(open)? {
                fields.push(self.fields()?);
            }
            self.attributes(&mut attributes)?;
        }
        Ok(Base::Record(Box::new(Record { tag, is_union, fields, attributes })))
    }

    fn enumeration(&mut self) -> Result<Base> {
        self.advance();
        let tag = if self.peek().is("{") { None } else { Some(self.name()?) };
        if !self.eat("{") {
            return Ok(Base::Enum(None, vec![]));
        }
        self.declare(tag.as_ref(), true);
        let constants = self.list("}", |parser| {
            let name = parser.name()?;
            parser.declare(Some(&name), false);
            Ok((name, parser.eat("=").then(|| parser.assignment()).transpose()?))
        })?;
        Ok(Base::Enum(tag, constants))
    }
}

fn arithmetic(spelled: &str) -> Option<Base> {
    let mut words: Vec<&str> = spelled.split(' ').filter(|word| !is_among(word, "signed unsigned")).collect();
    let has_sign = words.len() < spelled.split(' ').count();
    words.arrange();
    let dtype = match words[..] {
        ["auto"] if !has_sign => return Some(Base::Auto),
        ["void"] if !has_sign => return Some(Base::Plain(Type::Void)),
        ["float"] if !has_sign => DType::Float32,
        ["double"] if !has_sign => DType::Float64,
        ["char"] => DType::Int8,
        ["short"] | ["int", "short"] => DType::Int16,
        [] | ["int"] => DType::Int32,
        ["long"] | ["int", "long"] | ["long", "long"] | ["int", "long", "long"] => DType::Int64,
        _ => return None,
    };
    Some(Base::Plain(Type::Scalar(if is_among("unsigned", spelled) { integer_like(dtype, false) } else { dtype })))
}
