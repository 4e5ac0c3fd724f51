//! Which of NumPy's names `dpctl.tensor` and `dpnp` have.

use super::mirror::for_dpnp;
use crate::host::{Member, alias};

/// A row for each name, all served by `$call`.
macro_rules! mirrored {
    ($call:expr; $($name:tt)*) => {{
        const CALL: $crate::host::NativeFn = $call;
        &[$($crate::host::function(concat!(stringify!($name), "(*args, **kwargs)"), "As in NumPy, on a device.", CALL)),*]
    }};
}

/// The functions that both libraries have, beside the ufuncs.
macro_rules! shared_names {
    ($call:expr) => {
        mirrored!($call;
            asarray arange empty empty_like eye full full_like linspace meshgrid ones ones_like tril triu zeros zeros_like
            abs acos acosh asin asinh atan atan2 atanh bitwise_invert bitwise_left_shift bitwise_right_shift conj pow
            angle clip imag real round
            astype broadcast_arrays broadcast_to concat copy expand_dims flip matrix_transpose moveaxis permute_dims
            repeat reshape roll squeeze stack swapaxes tile unstack
            extract nonzero place put put_along_axis take take_along_axis where
            all allclose any argmax argmin count_nonzero cumulative_prod cumulative_sum diff max mean min prod std sum var
            argsort isin searchsorted sort unique_counts unique_values matmul tensordot vecdot
        )
    };
}

pub(super) use {mirrored, shared_names};

pub static DPNP_ONLY: &[Member] = mirrored!(for_dpnp;
    array asanyarray ascontiguousarray asfortranarray diag diagflat frombuffer fromfunction fromiter geomspace identity
    indices ix_ loadtxt logspace tri vander
    around deg2rad fix mod rad2deg true_divide divmod modf frexp sinc nan_to_num
    append array_split atleast_1d atleast_2d atleast_3d column_stack concatenate copyto delete dsplit dstack fliplr flipud
    hsplit hstack insert ndim pad ravel resize rot90 shape size split transpose vsplit vstack
    argwhere choose compress diag_indices diagonal fill_diagonal flatnonzero putmask ravel_multi_index select
    tril_indices triu_indices unravel_index
    amax amin average bincount convolve corrcoef correlate cov cumprod cumsum digitize ediff1d gradient histogram
    histogram2d interp median nanargmax nanargmin nanmax nanmean nanmedian nanmin nanprod nanstd nansum nanvar ptp trace
    trapezoid
    array_equal array_equiv isclose iscomplex iscomplexobj isneginf isposinf isreal isrealobj isscalar partition unique
    cross dot einsum inner kron outer vdot
);

macro_rules! numpys_own {
    ($($name:tt)*) => {
        &[$(alias(stringify!($name), concat!("numpy.", stringify!($name)))),*]
    };
}

/// What involves no device.
pub static NUMPYS_OWN: &[Member] = numpys_own!(
    bool bool_ int8 int16 int32 int64 uint8 uint16 uint32 uint64 float16 float32 float64 complex64 complex128
    intc int_ intp single double float int csingle cdouble number integer signedinteger unsignedinteger inexact floating
    complexfloating dtype can_cast finfo iinfo isdtype issubdtype result_type broadcast_shapes ndindex
    e euler_gamma inf nan newaxis pi get_printoptions printoptions set_printoptions
);
