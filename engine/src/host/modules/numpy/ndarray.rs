//! The one array object of host code. Its [`Flavour`] says which library's array it is.

use std::cell::{Cell, Ref, RefCell};
use std::rc::Rc;

use super::scalar::{ScalarObject, python_number};
use super::{NDARRAY, indexing, operators, printing};
use crate::array::ufunc::Ufunc;
use crate::array::{Array, MemoryKind};
use crate::host::{Buffer, Error, NativeClass, Object, Result, Side, Value, Vm};
use crate::syntax::{BinaryOperator, CompareOperator, UnaryOperator};

/// Applies a ufunc to operands, into `out` if that is given.
pub type Compute = fn(&mut Vm, Ufunc, &[Value], out: Option<&Value>) -> Result<Value>;

/// What sets one library's arrays apart. Flavours are compared by address.
///
/// A class for a new flavour lists [`super::LAYOUT_ROWS`] and [`super::VIEW_ROWS`] beside its own rows.
pub struct Flavour {
    pub class: &'static NativeClass,
    /// What operators do; `None` if these arrays have no arithmetic.
    pub compute: Option<Compute>,
    /// What `@` does.
    pub product: fn(&mut Vm, &[Value], out: Option<&Value>) -> Result<Value>,
    /// Wraps a result that is no view of `source`, such as what an index array picked. It is in plain host memory.
    pub adopt: fn(&mut Vm, source: &ArrayObject, result: Array) -> Result<Value>,
    /// Whether one element comes out as an array of no axes, and not as a NumPy scalar.
    pub keeps_elements: bool,
    /// Whether NumPy may use the elements where they lie. If not, NumPy takes a copy.
    pub on_host: bool,
    pub repr: fn(&mut Vm, &ArrayObject) -> Result<String>,
    pub str: fn(&mut Vm, &ArrayObject) -> Result<String>,
}

pub static NUMPY_FLAVOUR: Flavour = Flavour {
    class: &NDARRAY,
    compute: Some(super::ufunc::apply),
    product: operators::product,
    adopt: |_, _, result| Ok(result.into()),
    keeps_elements: false,
    on_host: true,
    repr: |vm, object| printing::repr(vm, &object.array(), "array"),
    str: |vm, object| printing::str(vm, &object.array()),
};

pub struct ArrayObject {
    /// Only assignment to `shape` changes it.
    array: RefCell<Array>,
    pub flavour: &'static Flavour,
    pub(super) writeable: Cell<bool>,
    /// The array that this one is a view of, which has no base itself.
    pub(super) base: Option<Rc<ArrayObject>>,
}

impl ArrayObject {
    pub fn new(array: Array, flavour: &'static Flavour) -> Self {
        Self { array: RefCell::new(array), flavour, writeable: Cell::new(true), base: None }
    }

    pub fn value(array: Array, flavour: &'static Flavour) -> Value {
        Value::object(Self::new(array, flavour))
    }

    pub fn array(&self) -> Array {
        self.array.borrow().clone()
    }

    /// Cheaper than [`ArrayObject::array`], but must be dropped before Python code runs.
    pub fn borrow(&self) -> Ref<'_, Array> {
        self.array.borrow()
    }

    pub fn is(&self, flavour: &Flavour) -> bool {
        std::ptr::eq(self.flavour, flavour)
    }

    pub fn is_writeable(&self) -> bool {
        self.writeable.get()
    }

    /// The array, for code that is about to change its elements.
    pub fn for_writing(&self) -> Result<Ref<'_, Array>> {
        if self.is_writeable() {
            Ok(self.borrow())
        } else {
            Err(Error::value_error("assignment destination is read-only"))
        }
    }

    /// Another view of the same storage, in any flavour.
    pub fn view(self: &Rc<Self>, view: Array, flavour: &'static Flavour) -> Self {
        let base = Some(self.base.clone().unwrap_or_else(|| self.clone()));
        Self { array: RefCell::new(view), flavour, writeable: self.writeable.clone(), base }
    }

    /// Wraps a view of this array, or a result made from it, in this array's flavour.
    pub fn derive(self: &Rc<Self>, vm: &mut Vm, result: Array) -> Result<Value> {
        if result.storage().same_allocation(self.borrow().storage()) {
            return Ok(Value::object(self.view(result, self.flavour)));
        }
        (self.flavour.adopt)(vm, self, result)
    }

    fn only_element(&self) -> Result<Option<crate::scalar::Scalar>> {
        let array = self.borrow();
        Ok(if array.size() == 1 { Some(array.get_at(array.offset())?) } else { None })
    }
}

/// A NumPy array.
impl From<Array> for Value {
    fn from(array: Array) -> Self {
        ArrayObject::value(array, &NUMPY_FLAVOUR)
    }
}

/// The array of an array object of any flavour.
pub fn array_of(value: &Value) -> Option<Array> {
    value.downcast::<ArrayObject>().map(ArrayObject::array)
}

/// A result as NumPy gives it: with no axes, it is a scalar.
pub fn array_or_scalar(array: Array) -> Result<Value> {
    Ok(if array.ndim() == 0 { array.get_at(array.offset())?.into() } else { array.into() })
}

impl Object for ArrayObject {
    fn class(&self) -> &'static NativeClass {
        self.flavour.class
    }

    fn set_attribute(self: Rc<Self>, vm: &mut Vm, name: &str, value: &Value) -> Result<bool> {
        match name {
            "shape" => {
                let array = self.array();
                let shape = array.resolve_shape(&super::convert::integers(vm, value)?)?;
                self.array.replace(array.reshape_view(&shape).ok_or_else(|| {
                    Error::attribute_error(
                        "Incompatible shape for in-place modification. Use `.reshape()` to make a copy with the \
                         desired shape.",
                    )
                })?);
            }
            "real" | "imag" | "flat" => {
                let part = vm.attribute(&self.into(), name)?;
                vm.set_item(&part, &Value::Ellipsis, value.clone())?;
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn item(self: Rc<Self>, vm: &mut Vm, index: &Value) -> Result<Value> {
        indexing::get(vm, &self, index)
    }

    fn set_item(self: Rc<Self>, vm: &mut Vm, index: &Value, value: &Value) -> Result<()> {
        indexing::set(vm, &self, index, value)
    }

    fn unary(self: Rc<Self>, vm: &mut Vm, op: UnaryOperator) -> Result<Option<Value>> {
        operators::unary(vm, self.into(), op)
    }

    fn binary(self: Rc<Self>, vm: &mut Vm, op: BinaryOperator, other: &Value, side: Side) -> Result<Option<Value>> {
        operators::binary(vm, self.into(), op, other, side)
    }

    fn compare(self: Rc<Self>, vm: &mut Vm, op: CompareOperator, other: &Value) -> Result<Option<Value>> {
        operators::compare(vm, self.into(), op, other)
    }

    fn contains(self: Rc<Self>, vm: &mut Vm, item: &Value) -> Result<Option<bool>> {
        let matches = vm.compare(CompareOperator::Equal, &self.array().into(), item)?;
        let any = vm.call_method(&matches, "any", [])?;
        vm.truth(&any).map(Some)
    }

    fn length(&self) -> Result<Option<usize>> {
        self.borrow().shape().first().map(|&len| Some(len)).ok_or_else(|| Error::type_error("len() of unsized object"))
    }

    fn truth(&self) -> Result<Option<bool>> {
        match self.only_element()? {
            Some(element) => Ok(Some(element.is_true())),
            None if self.borrow().size() == 0 => Err(Error::value_error(
                "The truth value of an empty array is ambiguous. Use `array.size > 0` to check that an array is not \
                 empty.",
            )),
            None => Err(Error::value_error(
                "The truth value of an array with more than one element is ambiguous. Use a.any() or a.all()",
            )),
        }
    }

    /// One element with axes counts too, as it did until NumPy 2.4: tutorials are full of `float(result)`.
    fn number(&self) -> Result<Option<Value>> {
        Ok(self.only_element()?.map(python_number))
    }

    fn hash_key(&self) -> Result<Option<Value>> {
        Err(Error::type_error(format!("unhashable type: '{}'", self.flavour.class.path)))
    }

    fn buffer(&self) -> Result<Option<Buffer>> {
        let array = self.borrow();
        if array.storage().kind() == MemoryKind::Device {
            return Err(Error::value_error("the host cannot access device memory")
                .help("copy the array to the host first, with `asnumpy` or `copy_to_host`"));
        }
        if !array.is_c_contiguous() {
            return Err(Error::value_error("ndarray is not C-contiguous"));
        }
        let (offset, len, dtype) = (array.offset(), array.nbytes(), array.dtype());
        Ok(Some(Buffer { storage: array.storage().clone(), offset, len, dtype }))
    }

    fn repr(self: Rc<Self>, vm: &mut Vm) -> Result<String> {
        (self.flavour.repr)(vm, &self)
    }

    fn str(self: Rc<Self>, vm: &mut Vm) -> Result<String> {
        (self.flavour.str)(vm, &self)
    }

    fn format(self: Rc<Self>, vm: &mut Vm, spec: &str) -> Result<Option<String>> {
        match self.only_element()? {
            Some(element) if self.borrow().ndim() == 0 => {
                vm.format(&Value::object(ScalarObject(element)), spec).map(Some)
            }
            _ => {
                Err(Error::type_error(format!("unsupported format string passed to {}.__format__", self.class().path))
                    .help("format the elements one by one, or use `np.array2string(a, precision=...)`"))
            }
        }
    }
}
