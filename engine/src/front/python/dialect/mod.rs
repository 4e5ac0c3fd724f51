//! The names that a kernel may use, as tables. A dialect is nothing more than its table.
//!
//! Tables are found by the canonical path of a captured module or function, never by its spelling in the program.
//! They know no IR builder: `lower` gives each entry its meaning.

mod cuda;
mod dpex;
mod intrinsic;
mod numpy;
mod standard;

pub(super) use intrinsic::*;

use super::numba_dtype;
use crate::ir::GridValue;
use crate::scalar::DType;

/// A module, or an object that is used like one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Namespace {
    Root,
    Builtins,
    Math,
    Cmath,
    Operator,
    Numpy,
    Dpctl,
    Numba,
    NumbaTypes,
    Cuda,
    CudaShared,
    CudaLocal,
    CudaConstant,
    CudaAtomic,
    CudaGroups,
    CudaRandom,
    Libdevice,
    /// `threadIdx` and its kin.
    Axes(GridValue),
    GridGroup,
    Dpex,
    DpexLocal,
    DpexPrivate,
    DpexAtomic,
    /// `MemoryScope`, `MemoryOrder` and `AddressSpace`.
    DpexFlags,
    Item,
    NdItem,
    Group,
    SubGroup,
}

/// What a name in a namespace stands for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Member {
    Namespace(Namespace),
    Function(Intrinsic),
    /// Reads as a call of this with no arguments.
    Property(Intrinsic),
    Int(i64),
    Float(f64),
    Imaginary(f64),
    None,
    DType(DType),
}

type Table = &'static [(&'static str, Member)];

impl Namespace {
    fn tables(self) -> &'static [Table] {
        match self {
            Self::Root => &[standard::ROOT],
            Self::Builtins => &[standard::BUILTINS],
            Self::Math => &[standard::MATH, standard::CONSTANTS],
            Self::Cmath => &[standard::CMATH, standard::CONSTANTS],
            Self::Operator => &[standard::OPERATOR],
            Self::Numpy => &[numpy::NUMPY, standard::CONSTANTS],
            Self::Dpctl => &[numpy::DPCTL],
            Self::Numba | Self::NumbaTypes => &[cuda::NUMBA],
            Self::Cuda => &[cuda::CUDA],
            Self::CudaShared => &[cuda::SHARED],
            Self::CudaLocal | Self::DpexPrivate => &[cuda::PRIVATE],
            Self::CudaConstant => &[cuda::CONSTANT],
            Self::CudaAtomic | Self::DpexAtomic => &[cuda::ATOMIC],
            Self::CudaGroups => &[cuda::GROUPS],
            Self::CudaRandom => &[cuda::RANDOM],
            Self::Libdevice => &[cuda::LIBDEVICE],
            Self::Axes(_) => &[],
            Self::GridGroup => &[cuda::GRID_GROUP],
            Self::Dpex => &[dpex::DPEX],
            Self::DpexLocal => &[dpex::LOCAL],
            Self::DpexFlags => &[dpex::FLAGS],
            Self::Item => &[dpex::ITEM],
            Self::NdItem => &[dpex::ND_ITEM],
            Self::Group => &[dpex::GROUP],
            Self::SubGroup => &[dpex::SUB_GROUP],
        }
    }

    fn entries(self) -> impl Iterator<Item = &'static (&'static str, Member)> {
        self.tables().iter().copied().flatten()
    }

    pub fn member(self, name: &str) -> Option<Member> {
        let listed = self.entries().find(|(known, _)| *known == name).map(|&(_, member)| member);
        listed.or_else(|| match self {
            Self::Axes(which) => {
                let axis = AXES.iter().position(|axis| *axis == name)?;
                Some(Member::Property(Intrinsic::Grid(Grid::Axis(which, axis))))
            }
            Self::Numpy => name.parse().ok().map(Member::DType),
            Self::Numba | Self::NumbaTypes | Self::Cuda | Self::Dpex => numba_dtype(name).map(Member::DType),
            Self::Libdevice => cuda::libdevice_math(name),
            _ => None,
        })
    }

    pub fn names(self) -> Vec<&'static str> {
        let unlisted = match self {
            Self::Axes(_) => AXES.to_vec(),
            Self::Numpy | Self::Numba | Self::NumbaTypes => DType::ALL.map(DType::name).to_vec(),
            _ => Vec::new(),
        };
        self.entries().map(|&(name, _)| name).chain(unlisted).collect()
    }
}

const AXES: [&str; 3] = ["x", "y", "z"];

/// What a canonical dotted path stands for in a kernel.
pub(super) fn resolve(path: &str) -> Option<Member> {
    path.split('.').try_fold(Member::Namespace(Namespace::Root), |found, name| match found {
        Member::Namespace(namespace) => namespace.member(name),
        _ => None,
    })
}

const fn module(namespace: Namespace) -> Member {
    Member::Namespace(namespace)
}

const fn library(name: &'static str) -> Member {
    Member::Function(Intrinsic::Library(name))
}

const fn grid(what: Grid) -> Member {
    Member::Function(Intrinsic::Grid(what))
}

const fn collective(what: Collective) -> Member {
    Member::Function(Intrinsic::Collective(what))
}
