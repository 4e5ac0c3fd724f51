//! The built-in classes, under the names by which natives refer to them.

use super::NativeClass;
pub use super::exceptions::*;

pub static OBJECT: NativeClass = NativeClass::new("object", "", &[]);
pub static TYPE: NativeClass = NativeClass::new("type", "", &[]);
pub static NONE: NativeClass = NativeClass::new("NoneType", "", &[]);
pub static ELLIPSIS: NativeClass = NativeClass::new("ellipsis", "", &[]);
pub static NOT_IMPLEMENTED: NativeClass = NativeClass::new("NotImplementedType", "", &[]);
pub static BOOL: NativeClass = NativeClass::new("bool", "", &[]);
pub static INT: NativeClass = NativeClass::new("int", "", &[]);
pub static FLOAT: NativeClass = NativeClass::new("float", "", &[]);
pub static COMPLEX: NativeClass = NativeClass::new("complex", "", &[]);
pub static STR: NativeClass = NativeClass::new("str", "", &[]);
pub static BYTES: NativeClass = NativeClass::new("bytes", "", &[]);
pub static TUPLE: NativeClass = NativeClass::new("tuple", "", &[]);
pub static LIST: NativeClass = NativeClass::new("list", "", &[]);
pub static DICT: NativeClass = NativeClass::new("dict", "", &[]);
pub static SET: NativeClass = NativeClass::new("set", "", &[]);
pub static FROZENSET: NativeClass = NativeClass::new("frozenset", "", &[]);
pub static RANGE: NativeClass = NativeClass::new("range", "", &[]);
pub static SLICE: NativeClass = NativeClass::new("slice", "", &[]);
pub static FUNCTION: NativeClass = NativeClass::new("function", "", &[]);
pub static BUILTIN_FUNCTION: NativeClass = NativeClass::new("builtin_function_or_method", "", &[]);
pub static METHOD: NativeClass = NativeClass::new("method", "", &[]);
pub static MODULE: NativeClass = NativeClass::new("module", "", &[]);
