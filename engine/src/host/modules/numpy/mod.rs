//! `numpy`. Array objects, ufuncs, reductions and other inner loops are native; what is composed of those is Python.
//!
//! Knows no device: another library's arrays are the same object in another [`Flavour`].

mod convert;
mod creation;
mod dtype;
mod files;
mod indexing;
mod matrix;
mod members;
mod ndarray;
mod operators;
mod primitives;
pub mod printing;
mod random;
mod reductions;
mod scalar;
mod searching;
mod shaping;
mod spellings;
pub mod ufunc;
mod ufunc_rows;

pub use convert::{Operand, Shape, as_array_of, common_type, scalar_as};
pub use creation::{Order, new_array, strides_argument};
pub use dtype::DTypeObject;
pub use members::{LAYOUT_ROWS, MUTABLE_ROWS, VALUE_ROWS, VIEW_ROWS};
pub use ndarray::{ArrayObject, Flavour, NUMPY_FLAVOUR, array_of, array_or_scalar};
pub use operators::{binary_ufunc, comparing_ufunc, unary_ufunc};
pub use scalar::{dtype_of_class, python_number, scalar_of};
pub(super) use ufunc_rows::ufunc_rows;

use crate::host::{Member, Module, NativeClass, Value, class, classes, constant, submodule};

pub static NUMPY: Module = Module::new(
    "numpy",
    "Arrays on the host, as in NumPy 2.",
    &[
        ROWS,
        scalar::CLASS_ROWS,
        dtype::ROWS,
        creation::ROWS,
        ufunc::UFUNC_ROWS,
        ufunc::ROWS,
        shaping::ROWS,
        reductions::ROWS,
        searching::ROWS,
        printing::ROWS,
        files::ROWS,
        primitives::ROWS,
        matrix::ROWS,
        spellings::ROWS,
    ],
)
.with_python(&[
    include_str!("python/creation.py"),
    include_str!("python/joining.py"),
    include_str!("python/rearranging.py"),
    include_str!("python/indexing.py"),
    include_str!("python/comparing.py"),
    include_str!("python/arithmetic.py"),
    include_str!("python/products.py"),
    include_str!("python/statistics.py"),
    include_str!("python/histograms.py"),
    include_str!("python/sets.py"),
    include_str!("python/type_info.py"),
    include_str!("python/settings.py"),
    include_str!("python/functional.py"),
    include_str!("python/files.py"),
]);

static TESTING: Module =
    Module::new("numpy.testing", "Assertions about arrays.", &[]).with_python(&[include_str!("python/testing.py")]);

static LINALG: Module = Module::new("numpy.linalg", "Linear algebra.", &[&[class("LinAlgError", &LINALG_ERROR)]])
    .with_python(&[include_str!("python/linalg.py"), include_str!("python/spectral.py")]);

static FFT: Module = Module::new("numpy.fft", "Discrete Fourier transforms.", &[searching::FFT_ROWS])
    .with_python(&[include_str!("python/fft.py")]);

static STRIDE_TRICKS: Module =
    Module::new("numpy.lib.stride_tricks", "Views with strides of one's own.", &[shaping::STRIDE_ROWS]);

static LIB: Module = Module::new("numpy.lib", "Lesser tools.", &[&[submodule("stride_tricks", &STRIDE_TRICKS)]]);

static TYPING: Module = Module::new(
    "numpy.typing",
    "Names for annotations.",
    &[&[class("NDArray", &NDARRAY), class("ArrayLike", &NDARRAY), class("DTypeLike", &classes::OBJECT)]],
);

static EXCEPTIONS: Module = Module::new(
    "numpy.exceptions",
    "NumPy's own exceptions and warnings.",
    &[&[class("AxisError", &AXIS_ERROR), class("ComplexWarning", &COMPLEX_WARNING)]],
);

static AXIS_ERROR: NativeClass = NativeClass::exception(
    "numpy.exceptions.AxisError",
    "An array has no such axis.",
    &[&classes::VALUE_ERROR, &classes::INDEX_ERROR],
);

static COMPLEX_WARNING: NativeClass = NativeClass::exception(
    "numpy.exceptions.ComplexWarning",
    "A cast dropped imaginary parts.",
    &[&classes::RUNTIME_WARNING],
);

static LINALG_ERROR: NativeClass = NativeClass::exception(
    "numpy.linalg.LinAlgError",
    "A matrix does not suit the operation.",
    &[&classes::VALUE_ERROR],
);

pub static NDARRAY: NativeClass = NativeClass::new(
    "numpy.ndarray",
    "An array in host memory.",
    &[members::LAYOUT_ROWS, members::VIEW_ROWS, members::VALUE_ROWS, members::ELEMENT_ROWS, members::MUTABLE_ROWS],
)
.constructor("ndarray(shape, dtype=None, buffer=None, offset=0, strides=None, order=None)", creation::construct);

static ROWS: &[Member] = &[
    class("ndarray", &NDARRAY),
    class("generic", &scalar::GENERIC),
    class("number", &scalar::NUMBER),
    class("integer", &scalar::INTEGER),
    class("signedinteger", &scalar::SIGNED_INTEGER),
    class("unsignedinteger", &scalar::UNSIGNED_INTEGER),
    class("inexact", &scalar::INEXACT),
    class("floating", &scalar::FLOATING),
    class("complexfloating", &scalar::COMPLEX_FLOATING),
    submodule("random", &random::RANDOM),
    submodule("testing", &TESTING),
    submodule("linalg", &LINALG),
    submodule("fft", &FFT),
    submodule("lib", &LIB),
    submodule("typing", &TYPING),
    submodule("exceptions", &EXCEPTIONS),
    constant("pi", "Half a turn in radians.", |_| Ok(std::f64::consts::PI.into())),
    constant("e", "The base of natural logarithms.", |_| Ok(std::f64::consts::E.into())),
    constant("euler_gamma", "Euler's constant.", |_| Ok(std::f64::consts::EULER_GAMMA.into())),
    constant("inf", "Positive infinity.", |_| Ok(f64::INFINITY.into())),
    constant("nan", "Not a number.", |_| Ok(f64::NAN.into())),
    constant("newaxis", "In a subscript, a new axis of length 1.", |_| Ok(Value::None)),
    constant("True_", "NumPy's true.", |_| Ok(crate::scalar::Scalar::from(true).into())),
    constant("False_", "NumPy's false.", |_| Ok(crate::scalar::Scalar::from(false).into())),
    constant("__version__", "The release of NumPy that ndlab follows.", |_| Ok("2.4.0".into())),
];
