//! Classes and their instances.

use std::cell::RefCell;
use std::rc::Rc;

use super::{Dict, Held, Value};
use crate::host::error::Failure;
use crate::host::{NativeClass, classes};
use crate::source::Code;
use crate::syntax::Name;

#[derive(Clone)]
pub enum Class {
    Native(&'static NativeClass),
    Defined(Rc<DefinedClass>),
}

/// A class that a `class` statement made.
pub struct DefinedClass {
    pub name: Name,
    pub bases: Vec<Class>,
    /// The order in which attributes are sought, after the class itself.
    pub ancestors: Vec<Class>,
    pub attributes: Rc<Dict>,
}

impl Class {
    pub fn name(&self) -> &str {
        match self {
            Self::Native(class) => class.name(),
            Self::Defined(class) => &class.name,
        }
    }

    pub fn address(&self) -> usize {
        match self {
            Self::Native(class) => std::ptr::from_ref(*class).addr(),
            Self::Defined(class) => Rc::as_ptr(class).addr(),
        }
    }

    pub fn is(&self, other: &Class) -> bool {
        self.address() == other.address()
    }

    pub fn inherits(&self, ancestor: &Class) -> bool {
        match (self, ancestor) {
            (_, Self::Native(ancestor)) if ancestor.is(&classes::OBJECT) => true,
            (Self::Native(class), Self::Native(ancestor)) => class.inherits(ancestor),
            (Self::Native(_), Self::Defined(_)) => false,
            (Self::Defined(class), _) => self.is(ancestor) || class.ancestors.iter().any(|class| class.is(ancestor)),
        }
    }

    pub fn is_exception(&self) -> bool {
        self.inherits(&Self::Native(&classes::BASE_EXCEPTION))
    }

    /// The code under which an uncaught exception of this class is reported.
    pub fn code(&self) -> Code {
        let own = |class: &Class| if let Self::Native(class) = class { class.code } else { None };
        self.resolution_order().iter().find_map(own).unwrap_or(Code::Value)
    }

    /// The class and its ancestors, ending with `object`.
    pub fn resolution_order(&self) -> Vec<Class> {
        let mut order = vec![self.clone()];
        match self {
            Self::Defined(class) => order.extend(class.ancestors.iter().cloned()),
            Self::Native(class) if class.is(&classes::OBJECT) => {}
            Self::Native(class) if class.bases.is_empty() => order.push(Self::Native(&classes::OBJECT)),
            Self::Native(class) => {
                for ancestor in class.bases.iter().flat_map(|base| Self::Native(base).resolution_order()) {
                    order.retain(|earlier| !earlier.is(&ancestor));
                    order.push(ancestor);
                }
            }
        }
        order
    }
}

pub struct Instance {
    pub class: Class,
    pub attributes: Rc<Dict>,
    /// The built-in value, if the class extends `tuple`, `dict` or the like.
    pub base: Option<Held>,
    /// Of an exception.
    pub failure: RefCell<Option<Box<Failure>>>,
}

impl Instance {
    pub fn new(class: Class, base: Option<Value>) -> Rc<Self> {
        Rc::new(Self { class, attributes: Dict::new(), base: base.map(Held), failure: RefCell::new(None) })
    }

    pub fn exception(class: Class, arguments: Vec<Value>) -> Rc<Self> {
        let exception = Self::new(class, None);
        exception.attributes.set_str("args", Value::tuple(arguments));
        exception
    }

    /// The `args` of an exception.
    pub fn arguments(&self) -> Vec<Value> {
        self.attributes.get_str("args").and_then(|arguments| arguments.as_sequence()).unwrap_or_default()
    }
}
