//! Between JavaScript's typed arrays and the engine's arrays.

use js_sys::{Array, ArrayBuffer, Function, Object, Reflect, Symbol, Uint8Array};
use ndlab::session::ArrayData;
use wasm_bindgen::prelude::*;

use crate::job::set;

/// Each class, and a dtype that it holds. The first row of a class gives its own dtype.
const CLASSES: [(&str, &str); 15] = [
    ("Int8Array", "int8"),
    ("Int16Array", "int16"),
    ("Int32Array", "int32"),
    ("BigInt64Array", "int64"),
    ("Uint8Array", "uint8"),
    ("Uint8ClampedArray", "uint8"),
    ("Uint16Array", "uint16"),
    ("Uint32Array", "uint32"),
    ("BigUint64Array", "uint64"),
    ("Float32Array", "float32"),
    ("Float64Array", "float64"),
    ("Uint8Array", "bool"),
    ("Uint16Array", "float16"),
    ("Float32Array", "complex64"),
    ("Float64Array", "complex128"),
];

/// A typed array of any class.
pub struct TypedArray {
    /// Only the members that every class has are used.
    view: Uint8Array,
    pub dtype: &'static str,
}

impl TypedArray {
    pub fn new(value: &JsValue) -> Option<Self> {
        let class = ArrayBuffer::is_view(value).then(|| Reflect::get(value, &Symbol::to_string_tag()))?.ok()?;
        let (_, dtype) = CLASSES.into_iter().find(|(name, _)| class == *name)?;
        Some(Self { view: value.clone().unchecked_into(), dtype })
    }

    pub fn length(&self) -> u64 {
        self.view.length().into()
    }

    /// A view of the same memory.
    pub fn bytes(&self) -> Uint8Array {
        Uint8Array::new_with_byte_offset_and_length(
            &self.view.buffer(),
            self.view.byte_offset(),
            self.view.byte_length(),
        )
    }

    pub fn is(&self, other: &Self) -> bool {
        Object::is(&self.view, &other.view)
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        let span = |view: &Uint8Array| view.byte_offset()..view.byte_offset() + view.byte_length();
        let (own, others) = (span(&self.view), span(&other.view));
        self.view.buffer() == other.view.buffer() && own.start < others.end && others.start < own.end
    }
}

/// An `NdArray`.
pub fn to_js(array: &ArrayData) -> JsValue {
    let (class, _) = CLASSES.into_iter().find(|(_, dtype)| *dtype == array.dtype).unwrap_or(("Uint8Array", ""));
    let class: Function = Reflect::get(&js_sys::global(), &class.into()).unwrap_throw().unchecked_into();
    let buffer = Uint8Array::from(array.bytes.as_slice()).buffer();
    let object = Object::new();
    set(&object, "dtype", &array.dtype.as_str().into());
    set(&object, "shape", &array.shape.iter().map(|size| JsValue::from(*size as f64)).collect::<Array>());
    set(&object, "data", &Reflect::construct(&class, &Array::of1(&buffer)).unwrap_throw());
    object.into()
}
