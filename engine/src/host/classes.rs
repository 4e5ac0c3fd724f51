//! The built-in classes, under the names by which natives refer to them.

use super::NativeClass;
pub use super::builtins::bytes::{BYTEARRAY, BYTES, MEMORYVIEW};
pub use super::builtins::dict::DICT;
pub use super::builtins::iteration::{ENUMERATE, MAP, ZIP};
pub use super::builtins::number::{BOOL, COMPLEX, FLOAT, INT};
pub use super::builtins::object::{
    BASE_EXCEPTION, BUILTIN_FUNCTION, CLASS_METHOD, FUNCTION, METHOD, OBJECT, PROPERTY, STATIC_METHOD, SUPER, TYPE,
};
pub use super::builtins::sequence::{LIST, RANGE, SLICE, TUPLE};
pub use super::builtins::set::{FROZENSET, SET};
pub use super::builtins::text::STR;
pub use super::exceptions::*;

pub static NONE: NativeClass = NativeClass::new("NoneType", "", &[]);
pub static ELLIPSIS: NativeClass = NativeClass::new("ellipsis", "", &[]);
pub static NOT_IMPLEMENTED: NativeClass = NativeClass::new("NotImplementedType", "", &[]);
pub static MODULE: NativeClass = NativeClass::new("module", "", &[]);
