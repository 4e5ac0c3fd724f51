//! Arrays with a run-time dtype: storage, strided views, NumPy's operations on them, printing and `.npy` files.
//!
//! Knows no Python value, kernel or device. Whatever touches elements may answer [`Error::Pending`], and does so
//! before it changes anything.

mod byte_set;
mod chunks;
mod convert;
mod copy;
mod error;
pub mod format;
mod fourier;
mod host_bytes;
mod index;
mod matmul;
pub mod npy;
mod order;
mod pending;
pub mod random;
pub mod seal;
pub mod shape;
mod storage;
mod strided;
pub mod table;
pub mod ufunc;
mod view;

pub use byte_set::ByteSet;
pub use chunks::{Reader, chunk_lengths};
pub use convert::{Element, Flag};
pub use error::{Error, Mistake, Result};
pub use fourier::fourier_transform;
pub use index::{Index, Selection};
pub use matmul::matmul;
pub use order::Extreme;
pub use pending::{LocalFuture, Pending};
pub use storage::{Custodian, MemoryKind, Replica, Residence, Sink, Storage, WeakStorage, describe_bytes};
pub use strided::Array;
pub use view::Steps;
