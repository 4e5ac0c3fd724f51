//! Arrays in unified shared memory: `dpctl.tensor`, and `dpnp`, which is the same array under NumPy's names.
//!
//! Their functions are NumPy's own, run over the same memory; a new result goes where the operands live.

mod compute;
mod mirror;
mod names;
mod placement;
mod usm_array;

pub use placement::Placement;
pub use usm_array::usm_object;

use mirror::{for_dpnp, for_tensor};
use names::{mirrored, shared_names};

use super::numpy::ufunc_rows;
use crate::host::{Member, Module, alias, class, constant, function, submodule};

macro_rules! tensor_ufunc {
    ($ufunc:ident, $name:literal, $parameters:literal, $doc:literal) => {
        function(concat!($name, "(*args, **kwargs)"), $doc, for_tensor)
    };
}

macro_rules! dpnp_ufunc {
    ($ufunc:ident, $name:literal, $parameters:literal, $doc:literal) => {
        function(concat!($name, "(*args, **kwargs)"), $doc, for_dpnp)
    };
}

pub static TENSOR: Module = Module::new(
    "dpctl.tensor",
    "Arrays in unified shared memory.",
    &[
        &[
            class("usm_ndarray", &usm_array::USM_NDARRAY),
            function("asnumpy(usm_ary)", "A copy on the host.", usm_array::as_numpy),
            alias("to_numpy", "dpctl.tensor.asnumpy"),
            alias("from_numpy", "dpctl.tensor.asarray"),
        ],
        names::NUMPYS_OWN,
        ufunc_rows!(tensor_ufunc),
        shared_names!(for_tensor),
    ],
)
.with_python(&[include_str!("device.py"), include_str!("adapters.py")]);

pub static DPNP: Module = Module::new(
    "dpnp",
    "NumPy's functions for arrays on a device.",
    &[DPNP_ROWS, names::NUMPYS_OWN, ufunc_rows!(dpnp_ufunc), shared_names!(for_dpnp), names::DPNP_ONLY],
)
.with_python(&[include_str!("special.py")]);

static DPNP_ROWS: &[Member] = &[
    class("ndarray", &usm_array::DPNP_ARRAY),
    function("asnumpy(a, order='C')", "A copy on the host.", usm_array::as_numpy),
    function("get_usm_ndarray(a)", "The same elements as a `usm_ndarray`.", |_, args| usm_array::as_tensor(&args[0])),
    function("synchronize_array_data(a)", "Waits for the array's queue.", |vm, args| {
        let queue = vm.attribute(&args[0], "sycl_queue")?;
        vm.call_method(&queue, "wait", [])
    }),
    alias("tensor", "dpctl.tensor"),
    submodule("random", &RANDOM),
    submodule("linalg", &LINALG),
    submodule("fft", &FFT),
    constant("__version__", "The release of dpnp that ndlab follows.", |_| Ok("0.19.0".into())),
];

static RANDOM: Module = Module::new(
    "dpnp.random",
    "Random numbers, from the stream of `numpy.random`.",
    &[mirrored!(|vm, args| mirror::in_submodule(vm, args, "numpy.random");
        seed rand randn randint random random_sample ranf sample uniform normal standard_normal exponential
        standard_exponential gamma standard_gamma beta binomial chisquare geometric laplace lognormal poisson rayleigh
        standard_t choice permutation shuffle multivariate_normal
    )],
);

static LINALG: Module = Module::new(
    "dpnp.linalg",
    "Linear algebra.",
    &[
        &[alias("LinAlgError", "numpy.linalg.LinAlgError")],
        mirrored!(|vm, args| mirror::in_submodule(vm, args, "numpy.linalg");
            cholesky cond det eig eigh eigvals eigvalsh inv lstsq matrix_power matrix_rank multi_dot norm pinv qr slogdet
            solve svd
        ),
    ],
);

static FFT: Module = Module::new(
    "dpnp.fft",
    "Discrete Fourier transforms.",
    &[mirrored!(|vm, args| mirror::in_submodule(vm, args, "numpy.fft");
        fft ifft rfft irfft fft2 ifft2 rfft2 irfft2 fftn ifftn rfftn irfftn fftfreq rfftfreq fftshift ifftshift
    )],
);
